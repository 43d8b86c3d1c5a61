"""The intended differences that hold for any API. Those of one API are in its record."""

import re
from functools import cache

import ml_dtypes
import numpy as np
from packaging.version import Version

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.backends import BUILT_IN, TENSORFLOW, TORCH, Backend
from kerasfuzz.corpus.failure import Error, Failure, Symptom
from kerasfuzz.corpus.training import ON_ONE_BATCH, Training
from kerasfuzz.corpus.traits import CALLED_AGAIN, NOT_FINITE, UNKNOWN_SIZE, Trait
from kerasfuzz.corpus.values import Object, find, tensors
from kerasfuzz.fuzz.declaration import Rule
from kerasfuzz.fuzz.targets.differences import data_of, has, of_gradients, runs_other_kernels
from kerasfuzz.fuzz.targets.registry import DECLARED_FOR, Registry, families
from kerasfuzz.triage.environment import is_environment


def _is_keras_speaking(error: Error) -> bool:
    """Keras also raises to pass on what a backend said, and those are not its own words."""
    return error.deliberate and any(site.is_a_raise for site in error.frames[-1:])


def is_unsupported(error: Error) -> bool:
    """Keras itself says that this backend lacks the feature. It treats channels_first as a bug."""
    if not _is_keras_speaking(error) or "channels_first" in error.message:
        return False
    site = error.frames[-1]
    if re.search(r"backend/(?!common)|^keras_|transform_bounding_boxes", site.file + site.function):
        denial = r"(?i)(not|n't|only( .* (is|are))?|un)[ -]?(yet |currently |be )?"
        if re.search(f"{denial}(support|implement|available)", error.text):
            return True
    return bool(re.search(r"(using|with|in|on|for) (the \w+ |this )backend", error.message))


# What Keras documents in one place for all APIs, or what depends on the device or on its config.
_CAPABILITIES = r"(?i)sparse|ragged|flash attention|synchronized|x64_mode|dtype"


def is_undocumented_gap(api: Api, backend: Backend, error: Error) -> bool:
    """A built-in backend refuses an argument, and the API's docstring never names that backend."""
    if not backend.is_built_in or api.family == "user" or not api.doc:
        return False
    is_told = backend.name in api.doc.lower() or re.search(_CAPABILITIES, error.message)
    return is_unsupported(error) and not is_told


def _is_not_implemented(failure: Failure) -> bool:
    """The witness of a gap is a backend that answers."""
    api, backend, error = failure.call.api, Backend(failure.backends[0]), failure.errors[0]
    is_witnessed = failure.oracle == "errors" and failure.witnesses
    return is_unsupported(error) and not (is_witnessed and is_undocumented_gap(api, backend, error))


def _regularizes_user_code(failure: Failure) -> bool:
    return "activity_regularizer" in failure.call.init and failure.call.api.family == "user"


def _is_a_later_feature(failure: Failure) -> bool:
    error, is_keras = failure.errors[0], failure.call.api.family != "user"
    is_refused = error.deliberate and error.stage == "init" and failure.kind == "backend-error"
    return is_keras and is_refused and Version(error.keras_version) < DECLARED_FOR


def _refuses_unequal_batches(failure: Failure) -> bool:
    training, error = Training.of(failure.program), failure.errors[0]
    is_refused = error.deliberate and error.stage in ON_ONE_BATCH and not failure.witnesses
    return bool(is_refused and training and len(training.leading_sizes) > 1)


def _is_beyond_numpy(failure: Failure) -> bool:
    follows_numpy = hasattr(np, failure.target.removeprefix("keras.ops."))
    return bool(failure.traits & NOT_FINITE) and runs_other_kernels(failure) and not follows_numpy


def _is_an_index(failure: Failure) -> bool:
    label = failure.label
    holds_ids = label.argument.endswith(("indices", "inputs", "target", "targets", "y_true"))
    return holds_ids and label.aspect == "values"


def _has_a_softmax(failure: Failure) -> bool:
    return any(x.aspect.endswith("activation") and x.value == "softmax" for x in failure.traits)


def _has_subnormals(failure: Failure) -> bool:
    floats = (x for x in data_of(failure).values() if "float" in x.dtype.name)
    return any(((x != 0) & (abs(x) < ml_dtypes.finfo(x.dtype).tiny)).any() for x in floats)


def _is_unknown_size_refused(failure: Failure) -> bool:
    is_traced_for_both = failure.oracle != "errors" and CALLED_AGAIN in failure.traits
    has_unknown_size = (
        is_traced_for_both or UNKNOWN_SIZE in failure.traits or failure.program.model_steps
    )
    return bool(has_unknown_size) and _is_keras_speaking(failure.errors[0])


def _could_not_opt_out(failure: Failure) -> bool:
    """A model compiles one of Keras's layers only if the layer says that it `supports_jit`."""
    is_in_model = any(site.file.endswith("trainer.py") for site in failure.errors[0].frames)
    return not (is_in_model and failure.call.api.family == "layers")


def _is_at_the_mask_value(failure: Failure) -> bool:
    layers = [Object(failure.target, failure.call.init), *find(Object, failure.call).values()]
    values = [x.init.get("mask_value", 0) for x in layers if x.name == "keras.layers.Masking"]
    return any((x == value).all(-1).any() for value in values for x in data_of(failure).values())


ERROR = Symptom.ERROR
# The judge applies this one itself, since it takes more runs to tell.
ROUNDING = Rule(
    "rounding", "The difference is within what float64, or data moved by a few roundings, shows."
)
ENVIRONMENT = Rule(
    "environment",
    "A package is missing, or Keras calls what JAX or NumPy removed after its release.",
)
_NOT_IMPLEMENTED = Rule(
    "not-implemented",
    "Keras says in so many words that this backend, or the default config, lacks the feature.",
    is_a_lack=True,
)
_SLOW_COMPILER = Rule(
    "slow-compiler", "Tracing an unrolled loop can take minutes, and so can JAX's compiler."
)
SCOPES = [
    _NOT_IMPLEMENTED.covers(ERROR, when=_is_not_implemented),
    _NOT_IMPLEMENTED.covers(ERROR, says="must override `get_config", when=_regularizes_user_code),
    Rule(
        "out-of-memory", "The case needs more memory than a worker may take. It is skipped."
    ).covers(ERROR, says=r"^\w*(Memory|ResourceExhausted)Error"),
    ENVIRONMENT.covers(ERROR, when=lambda failure: any(map(is_environment, failure.errors))),
    Rule(
        "input-not-representable",
        "This Keras or backend lacks a rare dtype, as 3.5 does complex64, so nothing ran.",
    ).covers(ERROR, says="uint(16|32)|complex|x64", when=lambda x: x.errors[0].stage == "setup"),
    Rule(
        "no-unsigned-kernels",
        "torch computes little in uint32, so Keras holds such a tensor there as a signed one.",
    ).covers(
        *(Symptom.DTYPE, Symptom.VALUE, Symptom.NOT_FINITE),
        backends=[TORCH],
        when=lambda failure: any(x.dtype == "uint32" for x in tensors(failure.call).values()),
    ),
    Rule(
        "later-feature",
        "On an older Keras, a constructor refuses by its own check a value that 3.16 documents.",
    ).covers(ERROR, oracles=["errors"], when=_is_a_later_feature),
    Rule(
        "unequal-leading-sizes",
        "fit, evaluate and predict refuse inputs of unequal length. Backends must still agree.",
    ).covers(ERROR, oracles=["training"], when=_refuses_unequal_batches),
    Rule(
        "non-finite-input",
        "Keras lays down results at NaN and infinity only for ops that follow NumPy.",
    ).covers(Symptom.VALUE, Symptom.NOT_FINITE, when=_is_beyond_numpy),
    Rule(
        "out-of-range-index", "XLA cannot raise on an index, so JAX clamps it or fills in NaN."
    ).covers(
        Symptom.ACCEPTED, backends=[x for x in BUILT_IN if x.clamps_indices], when=_is_an_index
    ),
    Rule(
        "activation-over-last-axis",
        "A softmax given as `activation` works on the last axis, whatever the data format.",
    ).covers(Symptom.VALUE, oracles=["channels_moved_last"], when=_has_a_softmax),
    Rule(
        "subnormal",
        "XLA flushes subnormal numbers to zero, and in half precision tiny data is subnormal.",
    ).covers(Symptom.VALUE, Symptom.NOT_FINITE, oracles=["jit"], when=_has_subnormals),
    Rule(
        "needs-known-size",
        "Keras refuses, by its own check, a symbolic size of None that it needs to know.",
    ).covers(
        ERROR,
        says=r"(fully.|be |have a )(defined|known|static)|statically known|support static"
        "|is (undefined|unknown)|fixed number of timesteps",
        when=_is_unknown_size_refused,
    ),
    Rule(
        "no-xla-kernel",
        "TensorFlow's XLA lacks a kernel for the op. A layer must then opt out of jit.",
    ).covers(
        ERROR,
        oracles=["jit"],
        backends=[TENSORFLOW],
        says=r"No registered '\w+' OpKernel for XLA|^UnimplementedError",
        when=_could_not_opt_out,
    ),
    _SLOW_COMPILER.covers(
        ERROR, oracles=["graph", "jit"], says="^Hang", when=has(Trait("unroll", "True"))
    ),
    # They trace only to see what comes of it. `graph` and `jit` judge a trace that never ends.
    _SLOW_COMPILER.covers(ERROR, oracles=["tf_data", "earlier_trace"], says="^Hang"),
    _SLOW_COMPILER.covers(
        ERROR, says="^Hang", when=lambda x: "backend_compile" in x.errors[0].traceback
    ),
    of_gradients(
        Rule(
            "mask-value",
            "Masking is not continuous at its mask value: the least change there unmasks the step.",
        ),
        when=_is_at_the_mask_value,
    ),
]


def rules() -> list[Rule]:
    records = (record for family in families() for record in family.records.values())
    scopes = (*SCOPES, *(scope for record in records for scope in record.differences))
    return list(dict.fromkeys([ROUNDING, *(scope.rule for scope in scopes)]))


@cache
def rules_of_lacks() -> list[str]:
    return [rule.name for rule in rules() if rule.is_a_lack]


def excuse(failure: Failure, registry: Registry) -> Rule | None:
    target = registry.targets.get(failure.target)
    scopes = (*SCOPES, *(target.record.differences if target else ()))
    return next((scope.rule for scope in scopes if scope.holds(failure)), None)
