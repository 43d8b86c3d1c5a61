"""The title of a finding: the backends, the API, the symptom, and what triggers it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from kerasfuzz.corpus import traits
from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.corpus.callables import is_a_callable
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error, Failure, Symptom
from kerasfuzz.corpus.program import COPIES, MODEL, Program
from kerasfuzz.corpus.script import expression, listed
from kerasfuzz.corpus.training import ENTRY_POINTS, PLAIN_APIS
from kerasfuzz.corpus.traits import Trait, call_traits, data_traits
from kerasfuzz.corpus.values import Object, Ref, Tensor, Value, find, tensors
from kerasfuzz.triage.model_options import model_options

MAX_LENGTH = 120
_MAX_TRIGGERS = 3
# An argument with a longer value goes by its name alone.
_MAX_VALUE = 30

# For a failure that raises nothing: by a category of `diff` or else its kind, and by its symptom.
_SYMPTOMS = {
    ("changed result", None): "gives another result than before",
    ("changed result", Symptom.ACCEPTED): "no longer raises an error",
    ("wrong-value", None): "returns wrong values",
    ("wrong-value", Symptom.SHAPE): "returns the wrong shape",
    ("wrong-value", Symptom.DTYPE): "returns the wrong dtype",
    ("wrong-value", Symptom.STRUCTURE): "returns the wrong number of outputs",
    ("wrong-value", Symptom.NOT_FINITE): "is wrong about NaN or infinity",
    ("wrong-value", Symptom.OVERFLOW): "overflows where the true result is finite",
    ("wrong-value", Symptom.INPUT_OVERWRITTEN): "overwrites a tensor that it is given",
    ("wrong-value", Symptom.MASK_DROPPED): "drops the mask",
    ("wrong-gradient", None): "has a wrong gradient",
    ("wrong-gradient", Symptom.NOT_FINITE): "has a gradient that is not finite",
    ("static-shape", None): "has a wrong symbolic output shape",
    ("static-shape", Symptom.STRUCTURE): "has the wrong number of symbolic outputs",
    ("static-dtype", None): "has a wrong symbolic output dtype",
    ("accepted-invalid", None): "raises no error",
}
_STAGES = {
    "symbolic": "in a symbolic call",
    "backward": "in the backward pass",
    "model": "in a Functional model",
    "model call": "in a call of the model",
    "load": "in `load_model`",
}
_OF_A_TENSOR = {
    traits.EMPTY: "an empty `{name}`",
    traits.HIGH_RANK: "`{name}` of rank above 5",
    **dict.fromkeys(
        (
            traits.HALF,
            traits.INTEGER,
            traits.BOOLEAN,
            traits.COMPLEX,
            *(Trait("dtype", x) for x in ("float64", "string")),
        ),
        "{dtype} `{name}`",
    ),
    traits.NAN: "NaN in `{name}`",
    traits.INFINITE: "infinity in `{name}`",
    traits.NEGATIVE: "negative `{name}`",
    traits.LARGE: "large `{name}`",
    traits.TINY: "tiny `{name}`",
    traits.ZERO: "a zero in `{name}`",
    traits.TIES: "ties in `{name}`",
    traits.SCALAR: "a scalar `{name}`",
}
_OF_THE_PROGRAM = {
    traits.MIXED: "mixed dtypes",
    traits.UNKNOWN_SIZE: "a size of None",
    traits.CARRIED_MASK: "a carried mask",
    traits.CALLED_AGAIN: "a second call",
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


def _is_in(error: Error, ending: str) -> bool:
    return any(frame.function.endswith(ending) for frame in error.frames)


def _symptom(failure: Failure, is_undecided: bool) -> str:
    how, errors = failure.way, failure.errors
    if errors:
        types, stages = {each.type for each in errors}, {each.stage for each in errors}
        if len(stages) == 1 and not how:
            stage = stages.pop()
            is_of_a_model = failure.oracle in ("training", "model_errors")
            is_of_a_model &= not failure.target.endswith(f".{stage}")
            is_a_method = is_of_a_model and stage not in ("setup", "init", "call")
            how = _STAGES.get(stage, f"in `{stage}`" if is_a_method else "")
            if (failure.oracle, stage) == ("model_errors", "model"):
                how = "when a model is built"
            elif stage == "symbolic" and all(_is_in(each, ".build") for each in errors):
                how = "in `build`"
        if all(each.frames and each.frames[0].function == "convert_to_numpy" for each in errors):
            return "returns a tensor that `convert_to_numpy` cannot read"
        one, several = ("a raw ", "raw ") if failure.kind == "leak" else ("", "")
        raises = f"raises {one}{types.pop()}" if len(types) == 1 else f"raises {several}errors"
        if failure.target in COPIES and how and errors[0].stage in (*ENTRY_POINTS, "model call"):
            return f"gives a model that {raises}"
        verb = {"crash": "crashes the process", "hang": "hangs"}.get(failure.kind, raises)
        return f"{verb} {how}".strip()
    if is_undecided:
        subject = "has a gradient that " if failure.kind == "wrong-gradient" else ""
        return f"{subject}differs between backends"
    if failure.headline:
        return failure.headline
    if how:
        return f"gives another result {how}"
    if failure.kind == "static-dtype" and set(failure.results) - set(failure.backends):
        return "returns another dtype than its symbolic call"  # Which the other backends follow.
    heads = (failure.category, failure.kind)
    keys = ((head, symptom) for head in heads for symptom in (failure.symptom, None))
    return next((_SYMPTOMS[key] for key in keys if key in _SYMPTOMS), "fails")


def _parameter(call: Call, name: str) -> str:
    """A call holds what a method such as `build` is given under the method's name."""
    method = call.api.set_up.get(name)
    return method.parameters[0].name if method else name


def _in_words(failure: Failure, name: str, value: Value, needed: Collection[Trait]) -> str:
    """A value is left out where it would seem to be the trigger, and is not."""
    is_rewritten = any("written" in model.args for model in failure.program.models)
    # Where the default is a sequence too, only other values can be the trigger.
    is_usual = isinstance(
        getattr(failure.call.api.parameters.get(name), "default", 0), list | tuple
    )
    if set(needed) - {Trait.given(name)} == {Trait(name, "sequence")} and not is_usual:
        return f"a {type(value).__name__} for `{name}`"
    if len(expression(value)) > _MAX_VALUE or (is_rewritten and is_a_callable(name)):
        return f"`{name}`"
    return f"`{name}={expression(value)}`"


def _triggers(failure: Failure, trigger: Collection[Trait]) -> list[str]:
    """Name what the failure was seen to need, the most telling first."""
    call, said = failure.call, re.findall(r"`(\w+)`", failure.headline)
    unsaid = {*failure.idle_arguments, *said}
    optional, of_tensors, required = [], [], []
    # Masks, indices and labels have zeros and ties by nature, and so put them in any trigger.
    discrete = (x for at, x in tensors(call).items() if not x.is_float or "y_true" in at)
    natural = {trait for x in discrete for trait in data_traits(x)} & {traits.ZERO, traits.TIES}
    for name, value in (call.settings | call.arguments).items():
        own = call_traits(replace(call, settings={}, init={}, args={name: value}))
        shared = [trait for _, trait in own if trait in trigger and name not in unsaid]
        is_data = any([tensors(value), find(Ref, value)])
        shown = f"`{name}`" if is_data else _in_words(failure, name, value, shared)
        if Trait.given(name) in shared:
            optional.append(shown)
        elif shared and not is_data:
            required.append(shown)
        for x in sorted(tensors(value).values(), key=lambda x: x.dtype == "float32")[:1]:
            is_index = x.dtype == "int32" and name != next(iter(call.args), "")
            odd = set(shared) - natural - ({traits.INTEGER} if is_index else set())
            texts = (words for trait, words in _OF_A_TENSOR.items() if trait in odd)
            if text := next(texts, None):
                of_tensors.append(text.format(name=_parameter(call, name), dtype=x.dtype))
                optional = [each for each in optional if each != shown]
    whole = [text for trait, text in _OF_THE_PROGRAM.items() if trait in trigger]
    inputs = {
        name: x for name, x in call.args.items() if isinstance(x, Tensor) and name not in unsaid
    }
    # Nearly every wrong value needs more than one element to show.
    needs_a_shape = any(trait.aspect == "shape" for trait in set(trigger) - {traits.SEVERAL})
    # One input of each shape, or a third that differs from the first two would go unnamed.
    first = {x.shape: name for name, x in reversed(inputs.items())}.values()
    named = (name for name in inputs if needs_a_shape and name in first)
    shapes = [f"`{name}` of shape {inputs[name].shape}" for name in named]
    return [*optional, *whole, *of_tensors, *required][:_MAX_TRIGGERS] or shapes[:_MAX_TRIGGERS]


def _endings(failure: Failure, trigger: Collection[Trait]) -> Iterator[str]:
    """Yield what may follow the symptom, from the fullest to the shortest."""
    names = [f"`{api.rpartition('.')[2]}`" for api in other_apis(failure.program, failure.target)]
    company = [f" when combined with {listed(names)}" if names else ""]
    company += [f" when combined with {names[0]} and others"] if names[1:] else []
    label, call = failure.label, failure.call
    words = [] if call.api.kind in ("method", "model") else _triggers(failure, trigger)
    if failure.program.model_steps:
        words = model_options(failure) + [word for word in words if "of shape" not in word]
        del words[_MAX_TRIGGERS:]
    counts = range(len(words), 0, -1)
    causes = [f" with {listed(words[:count])}" for count in counts]
    if failure.way.startswith("with "):  # The list has begun.
        causes = [listed([failure.way, *words[:n]]).removeprefix(failure.way) for n in counts]
    if label.validity == "invalid":
        causes = [f" {'on input' if label.relation else 'if'} {label.in_words}"]
    if failure.program.models and words and names:  # What is done matters more than to which layer.
        yield from (causes[0] + company[0], causes[0])
    yield from (cause + others for others in company for cause in causes or [""])
    yield from (*(causes if failure.program.models else ()), *company) if names else ()


def title(failure: Failure, trigger: Collection[Trait] = ()) -> str:
    is_undecided = failure.is_undecided
    is_everywhere = set(failure.backends) >= {*BUILT_IN, *failure.results} and not is_undecided
    where = "all backends" if is_everywhere else ", ".join(sorted(failure.backends))
    symptom = _symptom(failure, is_undecided)
    comma = "," if " when " in symptom else ""
    forms = [
        f"[{where}] `{name}` {symptom}{ending and comma}{ending}"
        for ending in _endings(failure, trigger)
        for name in (failure.target, failure.call.api.short_name)
    ]
    return next((form for form in forms if len(form) <= MAX_LENGTH), forms[-1])
