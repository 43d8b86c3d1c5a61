"""Regularizers and constraints. Each is called on one weight."""

import numpy as np

from kerasfuzz.fuzz.declaration import AnyRank, Axis, Data, Family, Numbers, OneOf, Real
from kerasfuzz.fuzz.targets.arithmetic import divide_no_nan, is_clear_of

regularizers = Family("keras.regularizers")
constraints = Family("keras.constraints")

_WEIGHT = AnyRank(rank=(1, 4))
_FACTOR = Real(0.0, 2.0, above="valid").given(0.7)
_NORM = Real(0.0, 3.0, above="valid").given(0.6)

regularizers("L1 L2 L1L2", x=Data(), l1=_FACTOR, l2=_FACTOR)
regularizers(
    "OrthogonalRegularizer",
    inputs=Data("M N"),
    factor=_FACTOR,
    mode=OneOf("rows", "columns", "columns", wrong=["both"]),
)
regularizers.skip("Regularizer", "abstract base class")

constraints("NonNeg", w=Data())
constraints("MaxNorm UnitNorm", w=_WEIGHT, max_value=_NORM, axis=Axis("w", many=True))
constraints(
    "MinMaxNorm",
    w=_WEIGHT,
    min_value=_NORM,
    max_value=_NORM,
    rate=Real(0.0, 1.0),
    axis=Axis("w", many=True),
    unsure={"an empty range": lambda c: c.min_value > c.max_value},
)
constraints.skip("Constraint", "abstract base class")


def penalty(x: Numbers, l1: float = 0, l2: float = 0) -> Numbers:
    return l1 * np.sum(abs(x)) + l2 * np.sum(x**2)


def mean_cosine(inputs: Numbers, factor: float, mode: str) -> Numbers:
    vectors = inputs if mode == "rows" else inputs.T
    norms = np.linalg.norm(vectors, axis=1, keepdims=True)
    assert len(vectors) > 1 and is_clear_of(norms, 0)
    unit = divide_no_nan(vectors, norms)
    return factor * abs(unit @ unit.T)[np.triu_indices(len(unit), 1)].mean()


def not_negative(w: Numbers) -> Numbers:
    return np.maximum(w, 0)


def with_norm_between(
    w: Numbers, axis: Numbers, min_value: float = 0, max_value: float = 1, rate: float = 1
) -> Numbers:
    norm = np.sqrt(np.sum(w**2, axis, keepdims=True))
    assert is_clear_of(norm, 0)
    return divide_no_nan(w, norm) * ((1 - rate) * norm + rate * norm.clip(min_value, max_value))


def with_unit_norm(w: Numbers, axis: Numbers) -> Numbers:
    return with_norm_between(w, axis, 1, 1)


regularizers.note("L1 L2 L1L2", reference=penalty)
regularizers.note("OrthogonalRegularizer", reference=mean_cosine)
constraints.note("NonNeg", reference=not_negative)
constraints.note("MaxNorm MinMaxNorm", reference=with_norm_between)
constraints.note("UnitNorm", reference=with_unit_norm)
