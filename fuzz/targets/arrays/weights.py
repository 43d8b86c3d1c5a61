"""Regularizers and constraints. Each is called on one weight."""

from kerasfuzz.fuzz.declaration import AnyRank, Axis, Data, Family, OneOf, Real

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
