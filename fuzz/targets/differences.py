"""The intended differences that several records share, and what their scopes ask of a failure."""

from collections.abc import Callable

from kerasfuzz.corpus.data import Array, array, narrowed
from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.corpus.traits import Trait
from kerasfuzz.corpus.values import dotted, tensors
from kerasfuzz.fuzz.declaration import Rule, Scope

UNDEFINED_STATISTIC = Rule(
    "undefined-statistic",
    "A correlation is 0 / 0 on data without variance, and under jit R2 may miss that it is.",
)
BRANCH_AT_ZERO = Rule(
    "branch-at-zero",
    "Where the caller has put a branch at zero alone, the gradient there is that branch's.",
)
STOPPED_GRADIENT = Rule("gradient-by-convention", "Some gradients are stopped by design.")
NO_DERIVATIVE = Rule(
    "no-derivative",
    "The backend itself defines no derivative for the primitive that the op stands for.",
)
UNDIFFERENTIATED = NO_DERIVATIVE.covers(
    Symptom.ERROR,
    oracles=["gradients"],
    says="gradient registry has no|derivative for .* not implemented|Differentiation rule",
)
_DATA_DEPENDENT_SHAPE = Rule(
    "data-dependent-shape",
    "The shape of the result depends on the data, which jit cannot express.",
)
WIDTH_OF_A_TYPE = Rule(
    "narrowed-dtype",
    "Only TensorFlow keeps 64-bit types by default, and these ops show a type's width.",
).covers(
    Symptom.VALUE,
    Symptom.SHAPE,
    oracles=["values"],
    when=lambda failure: any(
        narrowed(x.dtype) != x.dtype for x in tensors(failure.program).values()
    ),
)


def shaped_by_its_data(unless_given: str = "") -> Scope:
    return _DATA_DEPENDENT_SHAPE.covers(
        Symptom.ERROR,
        oracles=["jit"],
        says="^ConcretizationTypeError|must be a compile-time constant",
        when=lambda failure: failure.call.arguments.get(unless_given) is None,
    )


def of_gradients(rule: Rule, **limits: object) -> Scope:
    return rule.covers(Symptom.VALUE, oracles=["gradients"], **limits)


def data_of(failure: Failure) -> dict[str, Array]:
    return {dotted(at): array(x) for at, x in tensors(failure.call.arguments).items()}


def has(*traits: Trait) -> Callable[[Failure], bool]:
    return lambda failure: failure.traits.issuperset(traits)


def is_all_zero(failure: Failure) -> bool:
    return failure.leaves is not None and not failure.leaves[0].numbers.any()


def is_in_output(failure: Failure, index: int) -> bool:
    """Gradients come in the order of the inputs, then the kernel, then the other weights."""
    return failure.leaves is not None and failure.leaves[0].path == f"[{index}]"


def runs_other_kernels(failure: Failure) -> bool:
    """A copy of an object runs the same, so there even what is undefined must come out alike."""
    return failure.oracle not in ("config", "saved_model", "functional_model")
