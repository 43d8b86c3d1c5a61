"""The title of a finding: the backends, the API, the symptom, and what triggers it."""

import textwrap
from collections.abc import Collection, Iterator
from dataclasses import replace

from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import COPIES, MODEL, Program
from kerasfuzz.corpus.script import expression, listed
from kerasfuzz.corpus.training import PLAIN_APIS, is_one_fit
from kerasfuzz.corpus.traits import call_traits, data_traits
from kerasfuzz.corpus.values import Object, Ref, Tensor, find, tensors
from kerasfuzz.triage.model_options import model_options

MAX_LENGTH = 120
_MAX_TRIGGERS = 3
# An argument with a longer value goes by its name alone.
_MAX_VALUE = 30

# For a failure that raises nothing. The keys start with a category of `diff`, or with a kind.
_SYMPTOMS = {
    "changed result": "gives another result than before",
    "changed result accepted": "no longer raises an error",
    "wrong-value": "returns wrong values",
    "wrong-value shape": "returns the wrong shape",
    "wrong-value dtype": "returns another dtype than other backends",
    "wrong-value structure": "returns the wrong number of outputs",
    "wrong-value not finite": "is wrong about NaN or infinity",
    "wrong-value overflow": "overflows where the true result is finite",
    "wrong-value input overwritten": "overwrites its input",
    "wrong-value mask dropped": "drops the mask",
    "wrong-gradient": "has a wrong gradient",
    "wrong-gradient not finite": "has a gradient that is not finite",
    "batch": "depends on the batch size",
    "static-shape": "has a wrong symbolic output shape",
    "static-shape structure": "has the wrong number of symbolic outputs",
    "static-dtype": "has a wrong symbolic output dtype",
    "accepted-invalid": "raises no error",
}
# For an oracle that computes one result in two ways: the second way.
_TWINS = {
    "config": "when rebuilt from its config",
    "saved_model": "when saved and loaded",
    "functional_model": "in a Functional model",
    "graph": "in a graph",
    "jit": "under jit",
    "batch_size": "at another batch size",
    "reset_state": "on `reset_state`",
    "axis_from_the_other_end": "when the axis is counted from the other end",
    "axis_moved_last": "when the axis is moved to the end",
    "channels_moved_last": "in the other data format",
    "all_true_mask_dropped": "when an all-true mask is left out",
    "broadcast_mask_expanded": "when the mask is broadcast by hand",
    "masked_values_changed": "when masked values change",
}
_STAGES = {
    "symbolic": "in a symbolic call",
    "backward": "in the backward pass",
    "model": "in a Functional model",
    "model call": "in a call of the model",
    "load": "in `load_model`",
}
_OF_A_TENSOR = {
    "shape: empty": "an empty `{name}`",
    "shape: high rank": "`{name}` of rank above 5",
    "dtype: ": "{dtype} `{name}`",
    "data: nan": "NaN in `{name}`",
    "data: infinite": "infinity in `{name}`",
    "data: negative": "negative `{name}`",
    "data: large": "large `{name}`",
    "data: tiny": "tiny `{name}`",
    "data: zero": "a zero in `{name}`",
    "data: ties": "ties in `{name}`",
    "shape: scalar": "a scalar `{name}`",
}
_OF_THE_PROGRAM = {
    "tensor: unknown size": "a size of None",
    "keras_mask: given": "a carried mask",
    "then: given": "a second call",
}


def other_apis(program: Program, target: str) -> list[str]:
    """Return what a program needs beside one use of `target`."""
    names = [step.api for step in program.steps if step.api not in ("", MODEL, *COPIES)]
    names += [each.name for each in find(Object, program.model_steps).values()]
    if program.model_steps:
        names = [name for name in names if name not in PLAIN_APIS]
    if target in names:
        names.remove(target)
    return [] if program.is_one_api and set(names) <= {target} else list(dict.fromkeys(names))


def _symptom(failure: Failure, is_undecided: bool) -> str:
    how, errors = failure.way or _TWINS.get(failure.oracle, ""), failure.errors
    if errors:
        types, stages = {each.type for each in errors}, {each.stage for each in errors}
        if len(stages) == 1 and not how:
            stage = stages.pop()
            is_of_a_model = failure.oracle in ("training", "model_errors")
            is_of_a_model &= not failure.target.endswith(f".{stage}")
            is_a_method = is_of_a_model and stage not in ("setup", "init", "call")
            how = _STAGES.get(stage, f"in `{stage}`" * is_a_method)
            if (failure.oracle, stage) == ("model_errors", "model"):
                how = "when a model is built"
        one, several = ("an unclear ", "unclear ") if failure.kind == "leak" else ("", "")
        raises = f"raises {one}{types.pop()}" if len(types) == 1 else f"raises {several}errors"
        verb = {"crash": "crashes the process", "hang": "hangs"}.get(failure.kind, raises)
        return f"{verb} {how}".strip()
    if is_undecided:
        return f"{'has a gradient that ' * ('gradient' in failure.kind)}differs between backends"
    if failure.headline:
        return failure.headline
    if how:
        return f"gives another result {how}"
    heads = (failure.category, failure.kind)
    keys = (key for head in heads for key in (f"{head} {failure.symptom}", head))
    return next((_SYMPTOMS[key] for key in keys if key in _SYMPTOMS), "fails")


def _triggers(call: Call, trigger: Collection[str]) -> list[str]:
    """Name what all failing variants had in common, the most telling first."""
    optional, of_tensors, required = [], [], []
    # Masks, indices and labels have zeros and ties by nature, and so put them in any trigger.
    discrete = (x for at, x in tensors(call).items() if not x.is_float or "y_true" in at)
    natural = {f"data: {trait}" for x in discrete for trait in data_traits(x)} & {
        "data: zero",
        "data: ties",
    }
    for name, value in (call.settings | call.arguments).items():
        own = map(str, call_traits(replace(call, settings={}, init={}, args={name: value})))
        shared = [trait for trait in own if trait in trigger]
        is_data = any([tensors(value), find(Ref, value)])
        is_plain = not is_data and len(expression(value)) <= _MAX_VALUE
        shown = f"`{name}={expression(value)}`" if is_plain else f"`{name}`"
        if f"{name}: given" in shared:
            optional.append(shown)
        elif shared and not is_data:
            required.append(shown)
        for x in list(tensors(value).values())[:1]:
            is_index = x.dtype == "int32" and name != next(iter(call.args), "")
            odd = set(shared) - natural - ({"dtype: integer"} if is_index else set())
            texts = (t for key, t in _OF_A_TENSOR.items() if any(o.startswith(key) for o in odd))
            if text := next(texts, None):
                of_tensors.append(text.format(name=name, dtype=x.dtype))
                optional = [each for each in optional if each != shown]
    whole = [text for trait, text in _OF_THE_PROGRAM.items() if trait in trigger]
    inputs = {name: x for name, x in call.args.items() if isinstance(x, Tensor)}
    shapes = [f"`{name}` of shape {x.shape}" for name, x in inputs.items()]
    shapes *= any(trait.startswith("shape: ") for trait in trigger)
    return [*optional, *whole, *of_tensors, *required][:_MAX_TRIGGERS] or shapes[:_MAX_TRIGGERS]


def _endings(failure: Failure, trigger: Collection[str]) -> Iterator[str]:
    """Yield what may follow the symptom, from the fullest to the shortest."""
    names = [f"`{api.rpartition('.')[2]}`" for api in other_apis(failure.program, failure.target)]
    company = [f" when combined with {listed(names)}" * bool(names)]
    company += [f" when combined with {names[0]} and others"] if names[1:] else []
    label, call = failure.label, failure.call
    words = [] if call.api.kind in ("method", "model") else _triggers(call, trigger)
    if failure.program.model_steps and not is_one_fit(failure.program):
        words = model_options(failure) + [word for word in words if "of shape" not in word]
        del words[_MAX_TRIGGERS:]
    counts = range(len(words), 0, -1)
    causes = [f" with {listed(words[:count])}" for count in counts]
    if failure.way.startswith("with "):  # The list has begun.
        causes = [listed([failure.way, *words[:n]]).removeprefix(failure.way) for n in counts]
    if label.validity == "invalid":
        causes = [f" {'on input' if label.relation else 'if'} {label.in_words}"]
    yield from (cause + others for others in company for cause in causes or [""])
    yield from company if names else ()


def title(failure: Failure, trigger: Collection[str] = ()) -> str:
    is_undecided = failure.is_undecided
    is_everywhere = set(failure.backends) >= {*BUILT_IN, *failure.results} and not is_undecided
    where = "all backends" if is_everywhere else ", ".join(sorted(failure.backends))
    symptom = _symptom(failure, is_undecided)
    comma = "," * (" when " in symptom)
    forms = [
        f"[{where}] `{name}` {symptom}{ending and comma}{ending}"
        for ending in _endings(failure, trigger)
        for name in (failure.target, failure.call.api.short_name)
    ]
    fitting = next((form for form in forms if len(form) <= MAX_LENGTH), forms[-1])
    return textwrap.shorten(fitting, MAX_LENGTH, placeholder=" ...")
