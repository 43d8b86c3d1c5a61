"""What must change nothing. Each function takes one such thing out of a program."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from kerasfuzz.corpus.blocks import has_habit
from kerasfuzz.corpus.classes import PLAIN_NAME
from kerasfuzz.corpus.data import array, with_data
from kerasfuzz.corpus.graphs import EAGER
from kerasfuzz.corpus.program import CLONE, COPIES, FROM_CONFIG, SCOPES, Program, Step, unused_name
from kerasfuzz.corpus.sources import DATA
from kerasfuzz.corpus.training import ENTRY_POINTS, LEARNING, ON_ONE_BATCH, SAVING, by_position
from kerasfuzz.corpus.values import (
    Arguments,
    File,
    Ref,
    Tensor,
    drop,
    find,
    map_tensors,
    put,
    tensors,
)

_INFERRING = ("", "predict", "predict_on_batch")
# These say how the work is done, and nothing of what it gives.
_NEUTRAL_OPTIONS = {
    "source": "from {}",
    "steps_per_execution": "with `steps_per_execution`",
    "jit_compile": "with `jit_compile={}`",
    "run_eagerly": "with `run_eagerly={}`",
    "validation_batch_size": "with `validation_batch_size`",
    "written": "with {} of the user's own",
    "verbose": "with `verbose={}`",
    "twice": "when its config is used a second time",
}
# With the other option, each does decide what is computed.
_DECIDED_BY = {"validation_batch_size": "validation_steps", "source": "lengths"}
_SOURCES = {
    "arrays": "NumPy arrays",
    "tf.data": "a tf.data.Dataset",
    "scipy": "a sparse matrix of SciPy",
    "tf.sparse": "a tf.SparseTensor",
    "tf.ragged": "a tf.RaggedTensor",
}
# With one of these, an entry point sees other data than its arguments hold.
_PARTIAL = {"steps", "lengths"}
# Keras documents that these keep what they have seen, from one `fit` to the next.
_REMEMBERING = ("History", "ModelCheckpoint")
_ONLY_WATCHING = ("History", "ProgbarLogger", "CSVLogger", "ModelCheckpoint", "BackupAndRestore")
# How far quantized layers may be from plain ones, relative to the larger of their output and 1.
# Each is about five times the rounding of one weight.
QUANTIZATION_BOUNDS = {"int8": 0.05, "float8": 0.3, "int4": 0.4}


@dataclass(frozen=True)
class Rewriting:
    plain: Program
    # The step that has the difference to answer for.
    step: Step
    # These complete "the result ...", for the program and for `plain`.
    way: str
    plain_way: str
    kind: str = "wrong-value"
    # The steps whose results are not comparable.
    muted: frozenset[str] = frozenset()
    bound: float = 0.0
    # Whether it holds only for a model that keeps its samples apart.
    rebatches: bool = False
    # The argument that is taken out.
    option: str = ""
    # If it explains every failure that it cures, whatever the symptom: what to call that cause.
    cause: str = ""


def _changed(program: Program, step: Step, **changes: object) -> Program:
    return put(program, (program.index(step),), replace(step, **changes))  # type: ignore[arg-type]


def _only(args: Arguments, *names: str) -> Arguments:
    return {name: value for name, value in args.items() if name in names}


def _calls_of_models(program: Program, *methods: str) -> list[Step]:
    return [step for step in program.model_steps if step.receiver and step.method in methods]


def _all_but(program: Program, *methods: str) -> frozenset[str]:
    kept = _calls_of_models(program, *methods)
    return frozenset(step.name for step in program.model_steps if step not in kept)


def run_the_steps_eagerly(program: Program) -> Iterator[Rewriting]:
    """A model gives what its steps give, up to the first thing that changes it."""
    model = program.models[0]
    harmless = (*_INFERRING, "compile", "summary", "evaluate", "test_on_batch", "get_weights")
    before = program.steps[: program.index(model) + 1]
    for step in program.steps[len(before) :]:
        is_apart = _PARTIAL & step.args.keys() or has_habit(program, "late")
        if step.api in (*SCOPES, *COPIES) or step.method not in harmless or is_apart:
            return
        if step.receiver == model.name and step.method in _INFERRING:
            args = {"inputs": step.args.get("x")} | _only(step.args, "inputs")
            mode = {"training": False} if step.method else _only(step.args, "training")
            plain = program.with_steps([*before, replace(step, method="", args=args)])
            plain = _changed(plain, model, args=model.args | {"style": EAGER} | mode)
            muted = frozenset(program.by_name) - {step.name}
            is_split = step.method == "predict"
            ways = ("in a model", "from its steps, called one by one")
            yield Rewriting(plain, model, *ways, "compiled", muted, rebatches=is_split)
            return


def write_it_flat(program: Program) -> Iterator[Rewriting]:
    """The eager steps judge inference, so this is for what classes and nested models learn."""
    model = program.models[0]
    is_comparable = not has_habit(program, "penalty", "late")
    is_flat = not {"style", "blocks", "habits"} & model.args.keys()
    if is_comparable and not is_flat and _calls_of_models(program, *LEARNING, "count_params"):
        plain = _changed(program, model, args=_only(model.args, "inputs", "outputs"))
        # The names of the logs and the order of the weights follow the way that a model is written.
        counting = () if has_habit(program, "counter") else ("count_params",)
        logging = () if has_habit(program, "metric") else ("train_on_batch",)
        muted = _all_but(program, *_INFERRING, *counting, *logging)
        yield Rewriting(plain, model, "as it is written", "in one Functional model", muted=muted)


def rename_an_attribute(program: Program) -> Iterator[Rewriting]:
    """A name that Keras uses too breaks a class in a dozen ways."""
    model = program.models[0]
    for at, name in find(str, _only(model.args, "habits", "blocks")).items():
        if at[-1] == "name" and name != PLAIN_NAME:
            plain = put(program, (program.index(model), *at), PLAIN_NAME)
            way = f"with an attribute named `{name}`"
            yield Rewriting(plain, model, way, "with another name", option="name", cause=way)


def give_by_position(program: Program) -> Iterator[Rewriting]:
    pairs = zip(program.steps, (plain := by_position(program)).steps, strict=True)
    if step := next((own for own, other in pairs if own != other), None):
        yield Rewriting(plain, step, "with outputs given by name", "with lists in their order")


def compile_once(program: Program) -> Iterator[Rewriting]:
    """Nothing is left of an earlier `compile`, if the model has only been scored since."""
    for first, second in itertools.pairwise(_calls_of_models(program, "compile")):
        between = program.steps[program.index(first) : program.index(second)]
        gone = [step for step in between if step.receiver]
        is_scored = {step.method for step in gone} <= {"compile", "evaluate"}
        if is_scored and first.receiver == second.receiver and not has_habit(program, "late"):
            plain, muted = program.without(s.name for s in gone), frozenset(s.name for s in gone)
            yield Rewriting(plain, second, "when compiled again", "when compiled once", muted=muted)


def make_the_callback_anew(program: Program) -> Iterator[Rewriting]:
    for first, second in itertools.pairwise(_calls_of_models(program, "fit")):
        for at, ref in find(Ref, second.args.get("callbacks")).items():
            used = program.by_name[ref.name]
            if ref in first.refs and not used.api.endswith(_REMEMBERING):
                new = replace(used, name=unused_name(used.name, program.by_name))
                taking = put(program, (program.index(second), "callbacks", *at), Ref(new.name))
                plain = program.with_steps([new, *taking.steps])
                yield Rewriting(plain, used, "in a second `fit`", "with a new callback")


def drop_a_neutral_option(program: Program) -> Iterator[Rewriting]:
    for step in program.model_steps:
        for name in (name for name in _NEUTRAL_OPTIONS if name in step.args):
            if _DECIDED_BY.get(name) in step.args:
                continue
            value = step.args[name]
            shown = _SOURCES.get(value, f"a {value}") if name == "source" else value
            plain_way = "from tensors" if name == "source" else "without it"
            plain = drop(program, (program.index(step), name))
            kind = "compiled" if name in ("jit_compile", "run_eagerly") else "wrong-value"
            way, rebatches = _NEUTRAL_OPTIONS[name].format(shown), name.endswith("batch_size")
            yield Rewriting(plain, step, way, plain_way, kind, rebatches=rebatches, option=name)


def take_the_data_whole(program: Program) -> Iterator[Rewriting]:
    entries = _calls_of_models(program, "predict", "evaluate")
    for step in (each for each in entries if not _PARTIAL & each.args.keys()):
        args, whole = _only(step.args, *DATA, "return_dict"), ON_ONE_BATCH[step.method]
        plain = _changed(program, step, method=whole, args=args)
        yield Rewriting(plain, step, "in batches", f"from `{whole}`", "batch", rebatches=True)


def fit_on_the_one_batch(program: Program) -> Iterator[Rewriting]:
    for step in _calls_of_models(program, "train_on_batch"):
        samples = next(iter(tensors(program.inlined().by_name[step.name]).values()), Tensor(()))
        args = _only(step.args, *DATA, "class_weight") | {
            "batch_size": max((1, *samples.shape[:1]))
        }
        plain, muted = _changed(program, step, method="fit", args=args), frozenset([step.name])
        ways = ("after `train_on_batch`", "after `fit` on that one batch")
        yield Rewriting(plain, step, *ways, "wrong-gradient", muted)


def split_by_hand(program: Program) -> Iterator[Rewriting]:
    for step in _calls_of_models(program, "fit"):
        args = dict(program.inlined().by_name[step.name].args)
        if "validation_split" not in args or "validation_data" in args or "class_weight" in args:
            continue
        data = _only(args, *DATA)
        at = int(next(iter(tensors(data).values())).shape[0] * (1 - args.pop("validation_split")))
        parts = [
            map_tensors(data, lambda _, x: with_data(replace(x, static=None), array(x)[part]))  # noqa: B023
            for part in (slice(at), slice(at, None))
        ]
        held_out = tuple(parts[1][name] for name in DATA if name in data)
        plain = _changed(program, step, args=args | parts[0] | {"validation_data": held_out})
        ways = ("with `validation_split`", "with the last samples held out")
        yield Rewriting(plain, step, *ways, option="validation_split")


def weigh_samples_for_classes(program: Program) -> Iterator[Rewriting]:
    for step in _calls_of_models(program, *LEARNING):
        args = dict(program.inlined().by_name[step.name].args)
        weights, y = args.pop("class_weight", None), args["y"]
        is_sparse = isinstance(y, Tensor) and y.rank == 1 and not y.is_float
        if weights and is_sparse and "validation_split" not in args:
            listed = {label: x for label, x in enumerate(weights) if x is not None}
            each = np.array([listed.get(label, 1.0) for label in array(y)])
            given = {n: x for n, x in step.args.items() if n != "class_weight"}
            given["sample_weight"] = with_data(Tensor(y.shape), each)
            plain = _changed(program, step, args=given)
            ways = ("with `class_weight`", "with each sample's own weight")
            yield Rewriting(plain, step, *ways, option="class_weight")


def drop_a_watching_callback(program: Program) -> Iterator[Rewriting]:
    for step in _calls_of_models(program, "fit"):
        for at, ref in find(Ref, step.args.get("callbacks")).items():
            callback = program.by_name[ref.name]
            is_watching = callback.api.endswith((*_ONLY_WATCHING, "TerminateOnNaN"))
            # A backup that is kept is where the next `fit` resumes.
            if not (at and is_watching) or callback.args.get("delete_checkpoint") is False:
                continue
            # `fit` returns a History that it is given. That misses what later callbacks log, and
            # keeps what other fits have logged.
            is_shared = sum(ref.name in each.uses for each in program.steps) > 1
            if not callback.api.endswith("History") or (
                ref == step.args["callbacks"][-1] and not is_shared
            ):
                plain = drop(program, (program.index(step), "callbacks", *at))
                yield Rewriting(plain, callback, "with the callback", "without it")


def _saving(program: Program, file: File, before: Step) -> Step | None:
    earlier = reversed(program.steps[: program.index(before)])
    saves = (step for step in earlier if step.method in SAVING)
    return next((step for step in saves if step.args["filepath"] == file), None)


def go_on_with_the_original(program: Program) -> Iterator[Rewriting]:
    """A copy stands for its model, as long as nothing else has been done to that since."""
    for copy in (step for step in program.steps if step.api in COPIES):
        filling = next((step for step in program.steps if step.receiver == copy.name), copy)
        is_filled = filling.method in ("set_weights", "load_weights")
        last = filling if is_filled and copy.api in (CLONE, FROM_CONFIG) else copy
        gone = [copy, last, *(program.by_name[r.name] for r in last.refs if last.method)]
        if "filepath" in last.args:
            gone += filter(None, [_saving(program, last.args["filepath"], last)])
        original = getattr(copy.args.get("model"), "name", "") or gone[-1].receiver
        start = min(map(program.index, gone))
        later = [step for step in program.steps[start:] if step not in gone]
        if not original or any(step.receiver == original for step in later):
            continue
        steps = (replace(s, receiver=original) if s.receiver == copy.name else s for s in later)
        plain = program.with_steps([*program.steps[:start], *steps])
        way = "when saved and loaded" if "filepath" in last.args else "in a copy of the model"
        # Saving merges LoRA into the kernel and quantizes that anew, which must round.
        bound = _bound(program) if any(s.method == "enable_lora" for s in program.steps) else 0.0
        if last.api in (CLONE, FROM_CONFIG):  # Its weights are its own.
            bound = np.inf
        blamed = last if "filepath" in last.args else copy
        yield Rewriting(plain, blamed, way, "from the model itself", "roundtrip", bound=bound)


def never_stop_training(program: Program) -> Iterator[Rewriting]:
    """Loading a model's own weights undoes all that it has learnt since they were saved."""
    for load in _calls_of_models(program, "load_weights"):
        save = _saving(program, load.args["filepath"], load)
        if not save or save.receiver != load.receiver:
            continue
        start, end = program.index(save), program.index(load) + 1
        # An optimizer that has not stepped yet has no state to save.
        has_state = any(step.method in LEARNING for step in program.steps[:start])
        if has_state and all(
            step.method in LEARNING for step in program.steps[start + 1 : end - 1]
        ):
            plain = program.with_steps([*program.steps[:start], *program.steps[end:]])
            muted = frozenset(step.name for step in program.steps[start:end])
            ways = ("when training resumes from saved weights", "when it never stops")
            yield Rewriting(plain, load, *ways, "roundtrip", muted)


def _bound(program: Program) -> float:
    modes = (step.args.get("mode") for step in program.steps if step.method == "quantize")
    return max((QUANTIZATION_BOUNDS.get(str(mode), np.inf) for mode in modes), default=0.0)


def keep_the_plain_layer(program: Program) -> Iterator[Rewriting]:
    """New LoRA weights add nothing until they learn, and quantizing only rounds."""
    if _calls_of_models(program, *LEARNING):
        return
    muted = _all_but(program, *_INFERRING, *ENTRY_POINTS, "stateless_call", "export")
    for step in (step for step in program.steps if step.method in ("quantize", "enable_lora")):
        way = "once quantized" if step.method == "quantize" else "with LoRA just enabled"
        # Through further layers, a rounding can grow to any size.
        bound = _bound(program) and (_bound(program) if len(program.calls) == 1 else np.inf)
        yield Rewriting(program.without([step.name]), step, way, "before", muted=muted, bound=bound)


def call_with_state(program: Program) -> Iterator[Rewriting]:
    for step in _calls_of_models(program, "stateless_call"):
        later = frozenset(each.name for each in program.steps[program.index(step) + 1 :])
        plain = _changed(program, step, method="")
        yield Rewriting(plain, step, "when called statelessly", "from a plain call", muted=later)


def leave_the_scope(program: Program) -> Iterator[Rewriting]:
    for step in (step for step in program.steps if step.api in SCOPES):
        ways = ("when distributed", "on one device")
        if step.api == "keras.RematScope":
            ways = ("when rematerialized", "without the scope")
        yield Rewriting(program.without([step.name]), step, *ways)


def predict_for_the_artifact(program: Program) -> Iterator[Rewriting]:
    for step in _calls_of_models(program, "export"):
        plain = _changed(program, step, method="predict_on_batch", args=_only(step.args, "x"))
        yield Rewriting(plain, step, "when exported", "from `predict_on_batch`", "roundtrip")


# The most specific first: a difference is put down to the first thing whose removal shows it.
_REWRITES = [
    rename_an_attribute,
    go_on_with_the_original,
    never_stop_training,
    predict_for_the_artifact,
    leave_the_scope,
    keep_the_plain_layer,
    call_with_state,
    make_the_callback_anew,
    drop_a_watching_callback,
    compile_once,
    give_by_position,
    drop_a_neutral_option,
    split_by_hand,
    weigh_samples_for_classes,
    take_the_data_whole,
    fit_on_the_one_batch,
    write_it_flat,
    run_the_steps_eagerly,
]


def rewritings_of(program: Program) -> Iterator[Rewriting]:
    return (each for rewrite in _REWRITES for each in rewrite(program))
