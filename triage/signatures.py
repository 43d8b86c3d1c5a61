"""Signatures: text that failures of one cause share, free of shapes, line numbers and paths.

Failures that share one have one cause. A silent failure has none: `grouping` goes by its place
and its trigger.
"""

import re
from pathlib import PurePosixPath

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Error, Failure, Symptom
from kerasfuzz.corpus.traits import EMPTY, HALF, HIGH_RANK
from kerasfuzz.corpus.values import tensors

_DTYPE = (
    r"\b(b?float\d*|half|double|u?int\d*|long|short|char|byte|bool(ean)?|complex\d*"
    r"|[fsiu]\d+|bf16)\b"
)
_NOISE = [
    (r"\{\{.*?\}\}|\[\[.*|\[Op:.*|Arguments received by.*|Received:.*", ""),
    (r"(?<=: )'[^']*'$", "N"),
    (r"0x[0-9a-f]+|(?<![\w.])/[\w./:-]+", ""),
    (r"(?i)(torch\.|dt_|tf\.)?" + _DTYPE, "T"),
    (r"\b(None|True|False)\b|-?\d+(\.\d+)?(e[-+]?\d+)?|\?", "N"),
    (r"_N\b", ""),
    (r"[(\[{][N,\s]*[)\]}]|\bN(\s*[,x]\s*N)*\b", "N"),
    (r"[(\[{][N,\s]*[)\]}]", "N"),
    (r"\s+", " "),
]
# Later words of a message tend to list arguments.
_MESSAGE_LENGTH = 60

_MISSING_KERNEL = re.compile(
    r"not implemented for '|Value for attr '\w+' of \w+ is not in the list"
    r"|Could not find device for node|No OpKernel was registered"
    r"|not in list of allowed values|[Uu]nsupported (input )?(dtype|data type)|Low precision dtypes"
    r"|is unsupported in linalg|(data|array) type .*not supported|does not accept dtype"
)
_REFUSES_EMPTY = re.compile(r"(?i)\bempty|0 sized dim|zero-size")
_WANTS_A_JAX_ARRAY = re.compile(
    r"__jax_array__|expected ArrayLike|as (a JAX value|an abstract array)"
)
_REFUSES_RANK = re.compile(
    r"(?i)not (yet )?(implemented|supported)|unhandled|up to (rank )?\d|at most (rank )?\d"
)

# Few of these check their arguments, so invalid input forms a family for each kind of flaw.
_FOLDED_FAMILIES = {
    **dict.fromkeys(("ops", "activations", "utils", "quantizers", "tree"), "an op"),
    **dict.fromkeys(("random", "initializers"), "a random draw or an initializer"),
    **dict.fromkeys(("regularizers", "constraints"), "a regularizer or a constraint"),
    "optimizers": "an optimizer or a schedule",
}

# What Keras puts in the place of an unknown size, where a symbolic call runs the real code.
_STAND_IN_SIZE = re.compile(r"\b(83|89|dynamic_dimension)\b")
_SYNONYMS = {"absolute": "abs", "conjugate": "conj"}

# Frames that every call passes through, and so say nothing of the cause.
_PLUMBING = re.compile(
    r"src/(layers/layer|ops/(operation|function|node)|utils/(traceback_utils|tracking)|tree/\w+"
    r"|backend/(common/(variables|keras_tensor|dtypes)|\w+/(ops/)?(core|layer|sparse)|__init__))"
    r"\.py$"
)
_IMPLEMENTATION = re.compile(r"keras/src/(layers|losses|metrics|activations)/|(?!keras)")


def normalized(message: str) -> str:
    text = " ".join(message.split())
    for pattern, replacement in _NOISE:
        text = re.sub(pattern, replacement, text)
    return text.strip()[:_MESSAGE_LENGTH].strip()


def backend_of(site: Site) -> str:
    match = re.match(r"keras/src/backend/(?!common)(\w+)/|keras_(\w+)/src/", site.file)
    return (match[1] or match[2]) if match else ""


def _name(site: Site) -> str:
    """Files move between releases, so a frame goes by its backend and function."""
    function = re.sub(r"[123][dD]", "", site.function.partition(".<locals>")[0])
    return f"{backend_of(site) or 'keras'}:{function}"


def is_plumbing(site: Site) -> bool:
    return bool(_PLUMBING.search(site.file))


def telling_frames(error: Error) -> list[Site]:
    return [frame for frame in error.frames if not is_plumbing(frame)] or list(error.frames)


def place(error: Error) -> str:
    """Name the function at fault. A general one like `reshape` needs its caller as well."""
    frames = telling_frames(error)
    if not frames:
        return ""
    callers = [each for each in frames if not backend_of(each) and "src/ops/" not in each.file]
    is_general = PurePosixPath(frames[-1].file).stem in (
        "numpy",
        "operation_utils",
        "backend_utils",
    )
    if is_general and frames[0] is not frames[-1]:
        outer = (
            callers[-1]
            if callers
            else next(each for each in frames if backend_of(each) or each is frames[-1])
        )
        if outer is not frames[-1]:
            return f"{_name(outer)} > {_name(frames[-1])}"
    return _name(frames[-1])


def fingerprint(error: Error) -> str:
    """What an error has in common with the same error on another backend."""
    return f"{error.type}: {normalized(error.message)}"


def shared_frame(errors: list[Error]) -> Site | None:
    """Return the innermost frame, of a layer, loss or metric, that all of `errors` pass through."""
    own = [each for each in telling_frames(errors[0]) if _IMPLEMENTATION.match(each.file)]
    return next(
        (each for each in reversed(own) if all(each in error.frames for error in errors)), None
    )


def stem(target: str) -> str:
    """Return what siblings share: Conv1DTranspose and ops.conv_transpose give "convtranspose"."""
    name = target.rpartition(".")[2].lower().replace("_", "")
    name = re.sub(r"[123]d|cell$", "", name).replace("pooling", "pool").replace("avg", "average")
    name = _SYNONYMS.get(name, name)
    return name if target.startswith("keras.") else target


def _owner(failure: Failure) -> str:
    """Return the class or function that implements the target, unless that is a root class."""
    site = failure.site
    return site.owner if site and not site.is_of_a_root_class else stem(failure.target)


def _dtype_family(failure: Failure) -> str | None:
    is_inherited = failure.site and failure.site.function == "Layer.compute_output_spec"
    if is_inherited and {"int", "bool", "string"}.intersection(failure.detail[1:]):
        return "layers whose symbolic output is float whatever they return"
    if "int" in str(failure.call.init.get("dtype")):
        return "layers that do not keep an integer dtype policy"
    if HALF.value in failure.detail or HALF in failure.traits:
        return f"half precision that changes width in {failure.target.split('.')[1]}"
    return None


def has_a_half_known_batch(failure: Failure) -> bool:
    batches = {x.symbolic_shape[0] for x in tensors(failure.call.args).values() if x.rank}
    met = (e.stage == "symbolic" and _STAND_IN_SIZE.search(e.message) for e in failure.errors)
    return None in batches and len(batches) > 1 and any(met)


def _limit_of_a_backend(failure: Failure) -> str | None:
    """These show in dozens of APIs, each of which only passes on what its backend cannot do."""

    def says(pattern: re.Pattern[str]) -> bool:
        return all(pattern.search(error.message) for error in failure.errors)

    backend = failure.backends[0]
    if says(_MISSING_KERNEL):
        return f"a dtype that {backend} has no kernel for"
    if EMPTY in failure.traits and says(_REFUSES_EMPTY):
        return f"an empty tensor that a kernel of {backend} refuses"
    if HIGH_RANK in failure.traits and says(_REFUSES_RANK):
        return f"a rank that {backend} has no kernel for"
    if failure.oracle == "input_form" and says(_WANTS_A_JAX_ARRAY):
        return "a variable that JAX does not convert by itself"
    if failure.oracle == "input_form" and all(
        Backend(x).has_numpy_tensors for x in failure.backends
    ):
        return "an input that the numpy backend does not convert"
    return None


def family(failure: Failure) -> str | None:
    """Return the name of the low-value family that `failure` folds into, if any."""
    if not failure.target.startswith("keras."):
        return None
    if failure.kind in ("leak", "accepted-invalid"):
        argument, aspect = failure.label.argument, failure.label.aspect
        if aspect == "dtype":
            return "a tensor of the wrong dtype"
        if aspect == "repeated":
            return "a repeated axis"
        is_loss = failure.target.startswith(("keras.losses.", "keras.metrics."))
        if is_loss and aspect in ("rank", "shape"):
            what = "sample weights" if argument == "sample_weight" else "labels"
            return f"{what} that do not fit the predictions"
        if where := _FOLDED_FAMILIES.get(failure.call.api.family):
            by_aspect = {
                "range": "an axis out of range",
                "values": "an index out of range",
            }
            is_shape = aspect in ("rank", "shape") or " " in failure.label.relation
            flaw = by_aspect.get(aspect, "shapes that do not fit" if is_shape else "a bad argument")
            return f"{flaw} in {where}"
    elif failure.symptom is Symptom.DTYPE and not failure.category:
        return _dtype_family(failure)
    elif failure.symptom is Symptom.MASK_DROPPED and any(
        t.value == HALF.value for t in failure.traits
    ):
        return "a mask that is lost when the input is cast"
    elif has_a_half_known_batch(failure):
        return "a batch size that is known for one input and unknown for another"
    elif failure.errors:
        return _limit_of_a_backend(failure)
    return None


def _is_a_backends_refusal(error: Error) -> bool:
    return error.deliberate and any(map(backend_of, error.frames[-1:]))


def _is_a_metric_without_masks(failure: Failure) -> bool:
    """One base class of Keras's metrics reads masks, and every other lacks the same few lines."""
    update = failure.call.api.sites.get("update_state")
    is_its_own = update and not update.function.startswith("MeanMetricWrapper.")
    return failure.oracle == "masked_values_changed" and bool(is_its_own)


def family_signature(failure: Failure) -> str:
    """Accepting bad input in silence is worse than failing on it, so those two stay apart."""
    name = None if failure.causes else family(failure)
    is_accepted = failure.kind == "accepted-invalid"
    return (f"family | {name} | accepted" if is_accepted else f"family | {name}") if name else ""


def signatures(failure: Failure) -> list[str]:
    if failure.causes:
        return list(failure.causes)
    if whole := family_signature(failure):
        # Each function that lacks a check needs a fix of its own.
        is_apart = whole.split(" | ")[1].endswith(tuple(_FOLDED_FAMILIES.values()))
        return [f"{whole} | {_owner(failure)}" if is_apart else whole]
    if failure.label.validity == "invalid" and not failure.is_death:
        # Whatever the symptom, the cause is that nothing checks this argument.
        # A wrong symbolic shape is more than that: it misleads the layers that follow.
        misleads = " | static" if failure.kind == "static-shape" else ""
        return [f"unchecked | {_owner(failure)} | {failure.label.subject}{misleads}"]
    if errors := failure.errors:
        places = [place(error) or f"{stem(failure.target)} at {error.stage}" for error in errors]
        found = [f"{at} | {fingerprint(error)}" for at, error in zip(places, errors, strict=True)]
        if len(errors) > 1 and (shared := shared_frame(errors)):
            found.append(f"{_name(shared)} | {shared.code}")
        if failure.oracle == "input_form":  # Each form fails in words of its own.
            found.append(f"unconverted | {failure.target}")
        if failure.oracle == "model_errors" and failure.way:  # It meets each layer elsewhere.
            found += [f"{failure.way} | {fingerprint(error)}" for error in errors]
        if failure.witnesses:  # One check is often copied into each op of a kind.
            found += [f"refused | {fingerprint(e)}" for e in errors if _is_a_backends_refusal(e)]
        return list(dict.fromkeys(found))
    if failure.call.api.needs_a_model and failure.option not in ("", "source"):
        # An option that should change nothing shows its one fault through every entry point.
        whose = failure.backends[0] if len(failure.backends) == 1 else "several backends"
        return [f"{failure.target} {failure.way} | {whose}"]
    return ["metrics that read no mask"] if _is_a_metric_without_masks(failure) else []
