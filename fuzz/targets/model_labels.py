"""Labels what a program does with its models: each step by its declaration, then all together."""

from collections.abc import Callable
from types import NoneType

from kerasfuzz.corpus.blocks import blocks_of, graph_of, habits_of, has_habit, is_rebuilt
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.habits import DENSE
from kerasfuzz.corpus.models import DEVICES
from kerasfuzz.corpus.program import CLONE, COPIES, FROM_CONFIG, Program, Step
from kerasfuzz.corpus.results import Results
from kerasfuzz.corpus.sources import NOT_DENSE
from kerasfuzz.corpus.training import BY_OUTPUT, LEARNING, SAVING, by_position, captured
from kerasfuzz.corpus.values import (
    File,
    Function,
    Object,
    Ref,
    Shape,
    Value,
    children,
    find,
    tensors,
)
from kerasfuzz.fuzz.targets.models.declaring import MODEL_METHODS
from kerasfuzz.fuzz.targets.registry import Registry

# Valid if it runs somewhere.
UNDECLARED_STEPS = Label("unknown", relation="undeclared steps")
# Valid if its data fits its model, which shows in that its plainest form runs somewhere.
DECLARED_STEPS = Label("unknown", relation="declared steps")

_ROOMY_SHARD = 0.1  # In gigabytes.


def model_calls(program: Program, registry: Registry) -> dict[str, Call]:
    """Return by name each step that needs a model or serves one, as its declaration sees it."""
    inlined, calls = program.inlined(), {}
    for step in inlined.steps:
        api = registry.catalog[name] if (name := inlined.callee(step)) else None
        if api and api.needs_a_model:
            sections = (step.args, {}) if step.verb != "call" else ({}, step.args)
            calls[step.name] = Call(api, *sections, program.settings)
    return calls


def _has_code_of_its_own(program: Program) -> bool:
    """Keras rebuilds that from a config only if it is told of it."""
    layers = [step for step in program.steps if step.verb == "new"]
    functions = (f.name for f in find(Function, layers).values())
    return any(not name.startswith("keras.activations.") for name in functions) or any(
        not name.startswith("keras.") or "Lambda" in name for name in program.names
    )


def _rebuilds_unknown_code(program: Program) -> bool:
    return is_rebuilt(program) and _has_code_of_its_own(program)


def _saves_a_class_as_legacy(program: Program) -> bool:
    """That format holds only Functional and Sequential models."""
    files = (file.name for file in find(File, program).values())
    is_legacy = any(name.endswith(".h5") and not name.endswith(".weights.h5") for name in files)
    return is_legacy and ("as", "model") in habits_of(program)


def _copies_what_a_class_shares(program: Program) -> bool:
    """A class rebuilds its own sublayers, and only loading a file tells it that one is shared."""
    is_copied = program.names & {CLONE, FROM_CONFIG}
    return bool(is_copied) and any(graph_of(program, x).shares_with_a_class for x in program.models)


def _clones_a_class_by_function(program: Program) -> bool:
    """Keras takes a `clone_function` only for Functional and Sequential models."""
    has_one = any(step.api == CLONE and "written" in step.args for step in program.steps)
    return has_one and program.models[0].args.get("style") == "subclassed"


def _loads_a_class_that_builds_nothing(program: Program) -> bool:
    """With `compute_output_shape` loading calls no sublayer, and Keras then asks for a `build`."""
    blocks = (each for model in program.models for each in blocks_of(model))
    is_unbuilt = any("output_shape" in each and each.get("made") != "build" for each in blocks)
    return is_unbuilt and is_rebuilt(program)


def _has_unmatched_parts(program: Program) -> bool:
    """What is given for each output must have the outputs' own structure, or their names."""
    outputs, steps = program.models[0].args["outputs"], by_position(program).model_steps

    def is_one(value: Value) -> bool:
        return isinstance(value, list) and len(value) == 1 and not isinstance(value[0], list)

    def is_matched(name: str, value: Value, ends: Value = outputs) -> bool:
        if not isinstance(value, list | dict) or isinstance(ends, Ref):
            return (
                "metrics" in name
                or not isinstance(value, list | dict)
                or (ends is outputs and is_one(value))
            )
        parts, own = children(value), children(ends)
        return parts.keys() == own.keys() and all(is_matched(name, parts[k], own[k]) for k in own)

    return not all(is_matched(n, x) for s in steps for n, x in s.args.items() if n in BY_OUTPUT)


def _holds_out_other_data(program: Program) -> bool:
    """The plainest form validates nothing, so only the training data can vouch for it."""

    def samples(data: Value) -> list[Shape]:
        return [each.shape[1:] for each in tensors(data).values()]

    fits = (x.args for x in program.inlined().model_steps if "validation_data" in x.args)
    pairs = ((x["validation_data"], (x["x"], x["y"])) for x in fits)
    return any(
        not isinstance(held, tuple) or samples(held[:2]) != samples(own) for held, own in pairs
    )


def _takes_unfit_batches(program: Program) -> bool:
    """An `Input` makes its data dense. Without one, only Dense documents sparse input.

    Only an input of unknown length takes batches of any.
    """
    given = [step.args for step in program.model_steps]
    inputs = list(find(Ref, program.models[0].args["inputs"]).values())
    takers = {program.api_of(call) for call in program.calls if set(call.refs) & set(inputs)}
    if sources := {args.get("source") for args in given} & NOT_DENSE.keys():
        if any("steps_per_execution" in args for args in given):  # Keras refuses that on purpose.
            return True
        is_documented = takers == {DENSE} and not (
            "tf.ragged" in sources or has_habit(program, "weights")
        )
        return program.models[0].args.get("style") == "subclassed" and not is_documented
    shapes = (program.by_name[ref.name].args["value"].symbolic_shape for ref in inputs)
    is_open = all(shape[1:2] == (None,) for shape in shapes)
    is_pooled = any("Global" in name for name in program.names)
    is_cut = [args for args in given if "lengths" in args]
    return bool(is_cut) and not (is_open and is_pooled)


def _may_not_divide_among_devices(program: Program) -> bool:
    sizes = [size for x in tensors(program).values() for size in x.shape]
    sizes += [s.args[n] for s in program.steps for n in ("units", "batch_size") if n in s.args]
    is_split = any("validation_split" in step.args for step in program.steps)
    is_distributed = any(name.startswith("keras.distribution.") for name in program.names)
    return is_distributed and (is_split or any(type(n) is not int or n % DEVICES for n in sizes))


def _may_overfill_a_shard(program: Program) -> bool:
    """Keras refuses a shard that is smaller than one weight."""
    sizes = (step.args.get("max_shard_size") for step in program.model_steps)
    return any(isinstance(size, float) and size < _ROOMY_SHARD for size in sizes)


def _holds_a_constant(program: Program) -> bool:
    """A tensor that is no input is neither batched nor saved with the model."""
    return bool(tensors(program.calls) or captured(program))


def _loads_what_torch_cannot(program: Program) -> bool:
    """A DataLoader makes tensors of NumPy's arrays, and knows no bfloat16 among them."""
    is_loaded = any(step.args.get("source") == "DataLoader" for step in program.model_steps)
    return is_loaded and any(x.dtype == "bfloat16" for x in tensors(program).values())


def _learns_when_quantized(program: Program) -> bool:
    """Integer weights are frozen, and Keras refuses or warns if nothing is left to train."""
    methods = [step.method for step in program.steps]
    later = methods[methods.index("quantize") :] if "quantize" in methods else []
    return "enable_lora" not in methods and any(each in LEARNING for each in later)


def _quantizes_in_float16(program: Program) -> bool:
    """Keras refuses that on purpose for int8."""
    is_int8 = any(s.method == "quantize" and s.args["mode"] == "int8" for s in program.steps)
    dtypes = [*program.settings.values(), *(step.args.get("dtype") for step in program.steps)]
    return is_int8 and any(each in ("float16", "mixed_float16") for each in dtypes)


def _has_an_unready_step(program: Program) -> bool:
    """Say whether a step comes before one that it needs, such as `load_weights` before a save."""
    compiled, saved = set(), set()
    for step in program.model_steps:
        file = step.args.get("filepath")
        saved |= {file} if step.method in SAVING else set()
        is_copy_compiled = step.api in COPIES and _keeps_compile_state(step)
        compiled |= {step.name} if is_copy_compiled else set()
        compiled |= {step.receiver} if step.method == "compile" else set()
        if file and step.method != "export" and file not in saved:
            return True
        method = MODEL_METHODS.get(step.method)
        if method and method.needs_compile and step.receiver not in compiled:
            return True
    return False


def _keeps_compile_state(step: Step) -> bool:
    return step.api.endswith(("load_model", "__reduce__")) and step.args.get("compile", True)


def _misuses_a_callback(program: Program) -> bool:
    fits = [step for step in program.model_steps if step.args.get("callbacks")]
    optimizers = [s.args.get("optimizer") for s in program.model_steps if s.method == "compile"]
    is_plain = [
        isinstance(each, Object) and not find(Object, each.init) for each in optimizers
    ]  # A schedule, or an inner optimizer, owns the learning rate.
    has_ema = [isinstance(each, Object) and each.init.get("use_ema") for each in optimizers]
    return bool(fits) and (
        not all(is_plain)
        or ("keras.callbacks.SwapEMAWeights" in program.names and not all(has_ema))
        or not all("validation_data" in step.args for step in fits)
    )


def _has_no_optimizer(program: Program) -> bool:
    return any(step.args.get("optimizer", "") is None for step in program.model_steps)


# Where one of these holds, the documentation does not promise that the program runs.
_DOUBTS: list[Callable[[Program], bool]] = [
    _rebuilds_unknown_code,
    _saves_a_class_as_legacy,
    _copies_what_a_class_shares,
    _clones_a_class_by_function,
    _loads_a_class_that_builds_nothing,
    _has_unmatched_parts,
    _holds_out_other_data,
    _takes_unfit_batches,
    _may_not_divide_among_devices,
    _may_overfill_a_shard,
    _holds_a_constant,
    _loads_what_torch_cannot,
    _learns_when_quantized,
    _quantizes_in_float16,
    _has_an_unready_step,
    _has_no_optimizer,
    _misuses_a_callback,
]


def _is_fed_another_shape(program: Program) -> bool:
    """A model adds or drops a last axis of size 1 by itself, and what it exports does not."""
    steps = program.inlined().model_steps
    models = [tensors(step.args["inputs"]) for step in steps if step.verb == "model"]
    given = (tensors(step.args.get("x", step.args.get("inputs"))) for step in steps)
    pairs = ((x, models[0][at]) for each in given for at, x in each.items() if at in models[0])
    return len(models) == 1 and any(x.rank != wanted.rank or not x.rank for x, wanted in pairs)


def _has_labels_of_another_shape(program: Program, results: Results) -> bool:
    """A loss would broadcast them. Class indices lack the last axis."""
    steps = (by_position(program) if program.models else program).inlined().model_steps
    ends = next((find(Ref, step.args["outputs"]) for step in steps if step.verb == "model"), {})
    outputs = {at: results[ref].shape[1:] for at, ref in ends.items() if ref in results}
    labels = (pair for step in steps for pair in tensors(step.args.get("y")).items())
    return any(
        at in outputs and y.shape[1:] not in (outputs[at], outputs[at][:-1]) for at, y in labels
    )


def _leaves_out_a_needed_input(program: Program, registry: Registry) -> bool:
    """Only the optional one may be None, and only if each layer that takes it can do without."""
    model = program.models[0]
    given = (step.args.get("x", step.args.get("inputs", ())) for step in program.model_steps)
    left_out = {find(Ref, model.args["inputs"]).get(at) for x in given for at in find(NoneType, x)}
    return any(
        ref is None or ref != model.args.get("optional") or is_needed(program, ref, registry)
        for ref in left_out
    )


def is_needed(program: Program, ref: Ref, registry: Registry) -> bool:
    """Say whether a call takes it otherwise than as an argument that has a default."""
    return any(
        at[1:] or registry.catalog[program.api_of(call)].parameters[str(at[0])].required
        for call in program.calls
        for at, taken in find(Ref, call.args).items()
        if taken == ref
    )


def is_scored_without_a_loss(program: Program) -> bool:
    """Keras refuses that, unless a regularizer adds a loss of its own."""
    is_regularized = any("regularizer" in name for step in program.steps for name in step.args)
    if is_regularized or has_habit(program, "penalty"):
        return False
    has_a_loss: dict[str, bool] = {}
    for step in program.model_steps:
        if step.method == "compile":
            has_a_loss[step.receiver] = step.args.get("loss") is not None
        if "y" in step.args and not has_a_loss.get(step.receiver, True):
            return True
    return False


def label_model_steps(program: Program, registry: Registry, results: Results) -> Label:
    if _is_fed_another_shape(program):
        return Label("unknown", relation="training data")
    calls = model_calls(program, registry).values()
    labels = [registry[c.target].label(c) for c in calls if c.target in registry.targets]
    if invalid := next((each for each in labels if each.validity == "invalid"), None):
        return invalid
    is_declared = len(labels) == len(calls) and all(each.validity == "valid" for each in labels)
    is_sure = is_declared and bool(program.models) and not any(doubt(program) for doubt in _DOUBTS)
    is_sure &= not _has_labels_of_another_shape(program, results)
    is_sure = is_sure and not _leaves_out_a_needed_input(program, registry)
    return DECLARED_STEPS if is_sure else UNDECLARED_STEPS
