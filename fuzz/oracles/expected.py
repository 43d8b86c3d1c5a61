"""Intended differences. Each rule has its reason, and a campaign counts its hits.

A rule belongs here only if Keras's maintainers would answer "works as intended".
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from corpus.data import array
from corpus.failure import Error, Failure
from corpus.values import Tensor


@dataclass(frozen=True)
class Rule:
    name: str
    reason: str
    # None where an oracle has to run scripts to tell, and counts the hit itself.
    applies: Callable[[Failure], object] | None = None


def _says(failure: Failure, pattern: str) -> bool:
    texts = (f"{error.type}: {' '.join(error.message.split())}" for error in failure.errors)
    return any(re.search(pattern, text, re.IGNORECASE) for text in texts)


def _is(failure: Failure, names: str) -> bool:
    return any(re.fullmatch(name, failure.target.rpartition(".")[2]) for name in names.split())


def _has(failure: Failure, *traits: str) -> bool:
    return any(trait in failure.traits for trait in traits)


def _has_constant_labels(failure: Failure) -> bool:
    labels = failure.call.args.get("y_true")
    return isinstance(labels, Tensor) and len(set(array(labels).flat)) == 1


def is_unsupported(error: Error) -> bool:
    """Keras itself says that this backend lacks the feature. It treats channels_first as a bug."""
    denial = r"(not|n't|only( .* (is|are))?|un)[ -]?(yet |currently |be )?"
    words = f"{denial}(support|implement|available)|requires"
    in_backend = bool(error.frames) and re.search(
        r"backend/(?!common)|^keras_", error.frames[-1].file
    )
    says_so = re.search(words, error.message, re.I) and (in_backend or "backend" in error.message)
    names_backend = re.search(r"(using|with|in|on|for) the \w+ backend", error.message)
    is_admitted = error.deliberate and (
        error.type == "NotImplementedError" or says_so or names_backend
    )
    return bool(is_admitted) and "channels_first" not in error.message


ENVIRONMENT_WARNING = (
    "some calls fail because a package is missing or this Keras is older than a backend; "
    "that is the environment's fault, so they are not findings"
)

RULES = [
    Rule(
        "not-implemented",
        "Keras says in so many words that this backend lacks the feature.",
        lambda f: any(map(is_unsupported, f.errors)),
    ),
    Rule(
        "out-of-memory",
        "The case needs more memory than a worker may take. It is skipped.",
        lambda f: _says(
            f, r"MemoryError|ResourceExhausted|RESOURCE_EXHAUSTED|can't allocate memory|bad_alloc"
        ),
    ),
    Rule(
        "environment",
        "A package is missing, or an old Keras calls what the backend has since removed.",
        lambda f: is_environment(f.errors),
    ),
    Rule(
        "input-not-representable",
        "The backend cannot make the case's tensors, such as uint32 on torch, so nothing ran.",
        lambda f: any(error.stage == "setup" and not error.is_death for error in f.errors),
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
        lambda f: (
            f.symptom != "error"
            and f.kind in ("wrong-value", "compiled", "batch", "roundtrip")
            and _has(f, "data: nan", "data: infinite")
            and not (f.oracle == "values" and not f.witnesses)
        ),
    ),
    Rule(
        "out-of-range-index",
        "XLA cannot raise on an index, so JAX clamps it or fills in NaN.",
        lambda f: (
            f.kind == "accepted-invalid"
            and f.label.aspect == "values"
            and f.backends[0].startswith("jax")
        ),
    ),
    Rule(
        "undefined-statistic",
        "A correlation, or R2, is 0 / 0 on data without variance.",
        lambda f: (
            _is(f, "[pP]earson_?[cC]orrelation R2Score")
            and (
                f.symptom == "not finite"
                or (f.symptom == "value" and f.oracle == "jit" and _has_constant_labels(f))
            )
        ),
    ),
    Rule(
        "ties",
        "Which of several equal scores ranks first is unspecified.",
        lambda f: (
            f.symptom == "value"
            and _has(f, "data: ties")
            and _is(f, "ctc_decode in_top_k .*[tT]op_?[kK].*")
        ),
    ),
    Rule(
        "unsorted",
        "With `sorted=False`, `unique` may give its values in any order.",
        lambda f: f.symptom == "value" and _is(f, "unique") and _has(f, "sorted: False"),
    ),
    Rule(
        "activation-over-last-axis",
        "A softmax given as `activation` works on the last axis, whatever the data format.",
        lambda f: f.oracle == "channels_moved_last" and _has(f, "activation: softmax"),
    ),
    Rule(
        "misstated-output-shape",
        "Lambda takes the caller's word for `output_shape`, so a wrong one is the caller's fault.",
        lambda f: (
            f.kind == "static-shape"
            and _is(f, "Lambda")
            and f.label.validity != "valid"
            and "output_shape" in f.call.init
        ),
    ),
    Rule(
        "padded-to-the-longest",
        "Without `output_sequence_length`, texts are padded to the longest in their batch.",
        lambda f: (
            (f.kind, f.symptom) == ("batch", "shape")
            and _is(f, "TextVectorization")
            and f.call.init.get("output_mode", "int") == "int"
            and not f.call.init.get("output_sequence_length")
        ),
    ),
    Rule(
        "paths-before-batch",
        "`ctc_decode` documents that its paths are the first axis, and the batch the second.",
        lambda f: f.kind == "batch" and f.symptom != "error" and _is(f, "ctc_decode"),
    ),
    Rule(
        "subnormal",
        "XLA flushes subnormal numbers to zero, and in half precision tiny data is subnormal.",
        lambda f: (
            f.oracle == "jit" and f.symptom != "error" and {"data: tiny", "dtype: half"} <= f.traits
        ),
    ),
    Rule(
        "lora-requantized",
        "Saving merges LoRA into the kernel and quantizes that anew, which must round.",
        lambda f: f.symptom == "value" and {"lora_rank: given", "quantize: given"} <= f.traits,
    ),
    Rule(
        "no-symbolic-call",
        "Keras says in so many words that this op takes no symbolic tensor.",
        lambda f: any(
            e.deliberate and e.stage == "symbolic" and "does not support symbolic" in e.message
            for e in f.errors
        ),
    ),
    Rule(
        "needs-known-size",
        "Keras refuses, by its own check, a symbolic size of None that it needs to know.",
        lambda f: (
            _has(f, "tensor: unknown size", "then: given")
            and any(
                e.deliberate and re.search(r"None|defined|known|static", e.message)
                for e in f.errors
            )
        ),
    ),
    Rule(
        "data-dependent-shape",
        "The shape of the result depends on the data, which jit cannot express.",
        lambda f: (
            f.oracle == "jit"
            and _says(f, "Concretization|Tracer|NonConcrete|static|hashable")
            and _is(f, "nonzero where unique bincount segment_.* arange repeat unravel_index")
        ),
    ),
    Rule(
        "no-xla-kernel",
        "TensorFlow's XLA lacks a kernel for the op, or needs a constant where a tensor was given.",
        lambda f: (
            f.oracle == "jit"
            and _says(
                f,
                "unsupported operations|must be a compile-time constant"
                "|UnimplementedError|XLA_CPU_JIT",
            )
        ),
    ),
    Rule(
        "slow-compiler",
        "Compiling an unrolled loop can take minutes. A call that never ends hangs eagerly too.",
        lambda f: f.kind == "hang" and f.oracle in ("graph", "jit"),
    ),
    Rule(
        "gradient-by-convention",
        "Some gradients are stopped by design, and a symmetric matrix shares its own by halves.",
        lambda f: (
            (f.kind, f.symptom) == ("wrong-gradient", "value")
            and (_is(f, "stop_gradient TernaryDense cholesky.* logdet") or _has(f, "renorm: True"))
        ),
    ),
    Rule(
        "no-derivative",
        "The backend itself defines no derivative for a primitive.",
        lambda f: (
            f.kind == "wrong-gradient"
            and _says(
                f,
                r"no gradient defined|gradient registry has no|derivative .* not implemented"
                "|differentiation rule|Reverse-mode differentiation does not work",
            )
        ),
    ),
]


def is_environment(errors: list[Error]) -> bool:
    patterns = (
        r"(ImportError|ModuleNotFoundError): ",
        r"AttributeError: module '(jax|torch|tensorflow|numpy|scipy)",
        r"AttributeError: jax\.\S+ was (removed|deprecated)",
    )
    return any(re.match(pattern, error.headline) for error in errors for pattern in patterns)


def excuse(failure: Failure) -> Rule | None:
    return next((rule for rule in RULES if rule.applies and rule.applies(failure)), None)
