"""Intended differences. Each rule has its reason, and a campaign counts its hits.

A rule belongs here only if Keras's maintainers would answer "works as intended", and its scope
reaches no further than its reason.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import ml_dtypes
import numpy as np

from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.corpus.data import Array, array, narrowed
from kerasfuzz.corpus.failure import Error, Failure
from kerasfuzz.corpus.values import Object, dotted, find, tensors
from kerasfuzz.fuzz.oracles.environment import is_environment


@dataclass(frozen=True)
class Scope:
    """A class of failures. Each text is a pattern for the whole name, but `says` is searched."""

    symptoms: str
    oracles: str = ".*"
    apis: str = ".*"  # Without "keras.".
    backends: str = ".*"
    breaks: str = ".*"  # What the declaration objects to.
    says: str = ""  # In the error, or else in the description of the result.
    when: Callable[[Failure], object] = lambda failure: True

    def covers(self, failure: Failure) -> bool:
        return bool(
            re.fullmatch(self.symptoms, failure.symptom)
            and re.fullmatch(self.oracles, failure.oracle)
            and re.fullmatch(self.apis, failure.target.removeprefix("keras."))
            and re.fullmatch(self.backends, failure.backends[0].partition(":")[0])
            and re.fullmatch(self.breaks, failure.label.rule)
            and re.search(self.says, " ".join(map(_text, failure.errors)) or failure.actual)
            and self.when(failure)
        )


class Rule:
    """One without a scope is counted by an oracle, which has to run scripts to tell."""

    def __init__(self, name: str, reason: str, *scopes: Scope) -> None:
        self.name, self.reason, self.scopes = name, reason, scopes


def _text(error: Error) -> str:
    return f"{error.type}: {' '.join(error.message.split())}"


def _is_keras_speaking(error: Error) -> bool:
    """Keras also raises to pass on what a backend said, and those are not its own words."""
    return error.deliberate and any(site.code.startswith("raise ") for site in error.frames[-1:])


def is_unsupported(error: Error) -> bool:
    """Keras itself says that this backend lacks the feature. It treats channels_first as a bug."""
    if not _is_keras_speaking(error) or "channels_first" in error.message:
        return False
    site = error.frames[-1]
    if re.search(r"backend/(?!common)|^keras_|transform_bounding_boxes", site.file + site.function):
        denial = r"(?i)(not|n't|only( .* (is|are))?|un)[ -]?(yet |currently |be )?"
        if re.search(f"{denial}(support|implement|available)", _text(error)):
            return True
    return bool(re.search(r"(using|with|in|on|for) (the \w+ |this )backend", error.message))


# What Keras documents in one place for all APIs, or what depends on the device or on its config.
_CAPABILITIES = r"(?i)sparse|ragged|flash attention|synchronized|x64_mode|dtype"


def is_undocumented_gap(failure: Failure) -> bool:
    """A built-in backend refuses an argument, and the API's docstring never names that backend."""
    backend, api = failure.backends[0].partition(":")[0], failure.call.api
    if backend not in BUILT_IN or api.family == "user" or not api.doc:
        return False
    is_told = backend in api.doc.lower() or re.search(_CAPABILITIES, failure.errors[0].message)
    return is_unsupported(failure.errors[0]) and not is_told


def _is_not_implemented(failure: Failure) -> bool:
    """The witness of a gap is a backend that answers."""
    is_a_gap = failure.oracle == "errors" and failure.witnesses and is_undocumented_gap(failure)
    return is_unsupported(failure.errors[0]) and not is_a_gap


ENVIRONMENT_WARNING = (
    "some calls fail because a package is missing or this Keras is older than a backend; "
    "that is the environment's fault, so they are not findings"
)


def _data(failure: Failure) -> dict[str, Array]:
    found = tensors(failure.call.arguments).items()
    return {dotted(at): array(tensor) for at, tensor in found}


def _has(*traits: str) -> Callable[[Failure], bool]:
    """Each of `traits` is a pattern that one of the case's traits must match."""
    return lambda failure: all(any(re.fullmatch(t, x) for x in failure.traits) for t in traits)


def _lacks(name: str) -> Callable[[Failure], bool]:
    return lambda failure: failure.call.arguments.get(name) is None


def _has_constant_labels(failure: Failure) -> bool:
    return not np.ptp(_data(failure)["y_true"].astype(float), axis=0).all()


def _correlates_a_constant(failure: Failure) -> bool:
    pair = [_data(failure)[name].astype(float) for name in ("y_true", "y_pred")]
    axis = tuple(np.ravel(failure.call.arguments.get("axis", -1)))
    low, high = sorted(x.ndim for x in pair)
    rank = min(high, max(low, 2))  # Keras evens out ranks by a last axis of size 1.
    return not all(np.ptp(x.reshape((*x.shape, 1)[:rank]), axis).all() for x in pair)


def _regularizes_user_code(failure: Failure) -> bool:
    return "activity_regularizer" in failure.call.init and not failure.target.startswith("keras.")


def _has_tied_paths(failure: Failure) -> bool:
    logits = _data(failure)["inputs"]
    return "strategy: beam_search" in failure.traits and len(set(logits.flat)) < logits.size


def _pads_to_the_longest(failure: Failure) -> bool:
    init = failure.call.init
    return init.get("output_mode", "int") == "int" and not init.get("output_sequence_length")


def _is_at_the_mask_value(failure: Failure) -> bool:
    layers = [Object(failure.target, failure.call.init), *find(Object, failure.call).values()]
    values = [x.init.get("mask_value", 0) for x in layers if x.name == "keras.layers.Masking"]
    return any((x == value).all(-1).any() for value in values for x in _data(failure).values())


def _has_subnormals(failure: Failure) -> bool:
    floats = (x for x in _data(failure).values() if "float" in x.dtype.name)
    return any(((x != 0) & (abs(x) < ml_dtypes.finfo(x.dtype).tiny)).any() for x in floats)


def _has_equal_operands(failure: Failure) -> bool:
    data = _data(failure)
    return bool(np.intersect1d(data.get("x1", ()), data.get("x2", ())).size)


def _has_a_wide_tensor(failure: Failure) -> bool:
    return any(narrowed(x.dtype) != x.dtype for x in tensors(failure.program).values())


def _is_beyond_numpy(failure: Failure) -> bool:
    has_namesake = hasattr(np, failure.target.removeprefix("keras.ops."))
    return not has_namesake and _has("data: (nan|infinite)")(failure)


def _is_unknown_size_refused(failure: Failure) -> bool:
    is_traced_for_both = failure.oracle != "errors" and "then: given" in failure.traits
    has_unknown_size = is_traced_for_both or "tensor: unknown size" in failure.traits
    return has_unknown_size and _is_keras_speaking(failure.errors[0])


def _could_not_opt_out(failure: Failure) -> bool:
    """A model compiles one of Keras's layers only if the layer says that it `supports_jit`."""
    is_in_model = any(site.file.endswith("trainer.py") for site in failure.errors[0].frames)
    return not (is_in_model and failure.target.startswith("keras.layers."))


_NUMERIC = "value|not finite"
# A copy of an object runs the same kernels, so even what is undefined must come out the same.
_OTHER_KERNELS = "(?!config|saved_model|functional_model).*"
_NOT_CONSTANT = "^ConcretizationTypeError|must be a compile-time constant"
_NO_DERIVATIVE = "gradient registry has no|derivative for .* not implemented|Differentiation rule"
_ALL_ZERO = r"gradient is [^1-9]* (in|of) "
_WINDOWS = "ops.(bartlett|blackman|hamming|hanning|kaiser)"
_UNDIFFERENTIATED = "ops.(bincount|floor_divide|gammainc|heaviside|histogram|nextafter|unique|view)"

RULES = [
    Rule(
        "not-implemented",
        "Keras says in so many words that this backend, or the default config, lacks the feature.",
        Scope("error", when=_is_not_implemented),
        Scope("error", says="must override `get_config", when=_regularizes_user_code),
    ),
    Rule(
        "out-of-memory",
        "The case needs more memory than a worker may take. It is skipped.",
        Scope("error", says=r"^\w*(Memory|ResourceExhausted)Error"),
        Scope("error", says="RESOURCE_EXHAUSTED|bad_alloc|can't allocate memory|Unable to alloc"),
    ),
    Rule(
        "environment",
        "A package is missing, or Keras calls what JAX or NumPy removed after its release.",
        Scope("error", when=lambda f: any(map(is_environment, f.errors))),
    ),
    Rule(
        "input-not-representable",
        "This Keras or backend lacks a rare dtype, as 3.5 does complex64, so nothing ran.",
        Scope("error", says="uint(16|32)|complex|x64", when=lambda f: f.errors[0].stage == "setup"),
    ),
    Rule(
        "narrowed-dtype",
        "Only TensorFlow keeps 64-bit types by default, and these ops show a type's width.",
        Scope("value|shape", "values", "ops.(dtype|view)", when=_has_a_wide_tensor),
    ),
    Rule(
        "rounding",
        "The difference is within what float64, or data moved by a few roundings, shows.",
    ),
    Rule(
        "later-feature",
        "On an older Keras, a constructor refuses by its own check a value that 3.16 documents.",
    ),
    Rule(
        "unequal-leading-sizes",
        "fit, evaluate and predict refuse inputs of unequal length. Backends must still agree.",
    ),
    Rule(
        "non-finite-input",
        "Keras lays down results at NaN and infinity only for ops that follow NumPy.",
        Scope(_NUMERIC, _OTHER_KERNELS, when=_is_beyond_numpy),
    ),
    Rule(
        "out-of-range-index",
        "XLA cannot raise on an index, so JAX clamps it or fills in NaN.",
        Scope("accepted", backends="jax", breaks=".*(indices|inputs|targets?|y_true): values"),
    ),
    Rule(
        "undefined-statistic",
        "A correlation is 0 / 0 on data without variance, and under jit R2 may miss that it is.",
        Scope(_NUMERIC, _OTHER_KERNELS, "metrics.[pP]earson.*", when=_correlates_a_constant),
        # The data of a later call is not at hand.
        Scope("not finite", "finite", "metrics.PearsonCorrelation", when=_has("then: given")),
        Scope("value", "jit", "metrics.R2Score", when=_has_constant_labels),
    ),
    Rule(
        "ties",
        "Which of several equally likely paths a beam search keeps is unspecified.",
        Scope("value", "values", "ops.ctc_decode", when=_has_tied_paths),
    ),
    Rule(
        "unsorted",
        "With `sorted=False`, `unique` may give its values in any order.",
        Scope("value", "values|jit", "ops.unique", when=_has("sorted: False", "shape: several")),
    ),
    Rule(
        "activation-over-last-axis",
        "A softmax given as `activation` works on the last axis, whatever the data format.",
        Scope("value", "channels_moved_last", when=_has(".*activation: softmax")),
    ),
    Rule(
        "misstated-output-shape",
        "Lambda takes the caller's word for `output_shape`, so a wrong one is the caller's fault.",
        Scope(
            "shape|structure",
            "static_shape",
            "layers.Lambda",
            breaks="(output_shape|function|arguments|later inputs).*",
            when=_has("output_shape: given"),
        ),
    ),
    Rule(
        "padded-to-the-longest",
        "Without `output_sequence_length`, texts are padded to the longest in their batch.",
        Scope("shape", "batch_size", "layers.TextVectorization", when=_pads_to_the_longest),
    ),
    Rule(
        "paths-before-batch",
        "`ctc_decode` documents that its paths are the first axis, and the batch the second.",
        Scope("shape", "batch_size", "ops.ctc_decode", says=r"in output \[0\]"),
    ),
    Rule(
        "subnormal",
        "XLA flushes subnormal numbers to zero, and in half precision tiny data is subnormal.",
        Scope(_NUMERIC, "jit", when=_has_subnormals),
    ),
    Rule(
        "lora-requantized",
        "Saving merges LoRA into the kernel and quantizes that anew, which moves it by a step.",
    ),
    Rule(
        "no-symbolic-call",
        "Keras says in so many words that a window's length cannot be a symbolic tensor.",
        Scope("error", "errors", _WINDOWS, says="does not support symbolic"),
    ),
    Rule(
        "needs-known-size",
        "Keras refuses, by its own check, a symbolic size of None that it needs to know.",
        Scope(
            "error",
            says=r"(fully.|be |have a )(defined|known|static)|statically known|support static"
            "|is (undefined|unknown)|fixed number of timesteps",
            when=_is_unknown_size_refused,
        ),
    ),
    Rule(
        "data-dependent-shape",
        "The shape of the result depends on the data, which jit cannot express.",
        Scope("error", "jit", "ops.(nonzero|bincount)", says=_NOT_CONSTANT),
        Scope("error", "jit", "ops.where", says=_NOT_CONSTANT, when=_lacks("x1")),
        Scope("error", "jit", "ops.unique", says=_NOT_CONSTANT, when=_lacks("size")),
        Scope("error", "jit", "ops.segment_.*", says=_NOT_CONSTANT, when=_lacks("num_segments")),
    ),
    Rule(
        "no-xla-kernel",
        "TensorFlow's XLA lacks a kernel for the op. A layer must then opt out of jit.",
        Scope(
            "error",
            "jit",
            backends="tensorflow",
            says=r"No registered '\w+' OpKernel for XLA|^UnimplementedError",
            when=_could_not_opt_out,
        ),
    ),
    Rule(
        "slow-compiler",
        "Tracing an unrolled loop can take minutes, and so can JAX's compiler.",
        Scope("error", "graph|jit", says="^Hang", when=_has("unroll: True")),
        # They trace only to see what comes of it. `graph` and `jit` judge a trace that never ends.
        Scope("error", "tf_data|earlier_trace", says="^Hang"),
        Scope("error", says="^Hang", when=lambda f: "backend_compile" in f.errors[0].traceback),
    ),
    Rule(
        "gradient-by-convention",
        "Some gradients are stopped by design.",
        Scope("value", "gradients", "ops.stop_gradient", says=_ALL_ZERO),
        Scope("value", "gradients", "ops.unique", "jax", says=_ALL_ZERO),
        Scope("value", "gradients", "ops.nextafter", "torch", when=_has_equal_operands),
        # Gradients come in the order of the inputs, then the kernel, then the other weights.
        Scope("value", "gradients", "layers.TernaryDense", says=r"in output \[1\]"),
        Scope(
            "value",
            "gradients",
            says=r"in output \[0\]",
            when=_has("renorm: True", "training: True"),
        ),
    ),
    Rule(
        "mask-value",
        "Masking is not continuous at its mask value: the least change there unmasks the step.",
        Scope("value", "gradients", when=_is_at_the_mask_value),
    ),
    Rule(
        "branch-at-zero",
        "Where the caller has put a branch at zero alone, the gradient there is that branch's.",
        Scope("value", "gradients", "ops.while_loop", when=_has("data: zero")),
        Scope("value", "gradients", ".*hard_shrink", when=_has("data: zero", "threshold: zero")),
    ),
    Rule(
        "no-derivative",
        "The backend itself defines no derivative for the primitive that the op stands for.",
        Scope("error", "gradients", _UNDIFFERENTIATED, says=_NO_DERIVATIVE),
        Scope("error", "gradients", "ops.(while|fori)_loop", "jax", says="Reverse-mode different"),
    ),
    Rule(
        "stateless-only",
        "On JAX, loss scaling branches inside a trace, so Keras supports only `stateless_apply`.",
        Scope(
            "error",
            "errors|accidents",
            "optimizers.LossScaleOptimizer",
            "jax",
            says="UnexpectedTracer",
        ),
    ),
]


def excuse(failure: Failure) -> Rule | None:
    return next((rule for rule in RULES if any(s.covers(failure) for s in rule.scopes)), None)
