"""NumPy-like ops that reduce, accumulate or summarize along axes."""

import numpy as np

from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration import (
    INT,
    Axis,
    Context,
    Domain,
    Either,
    Family,
    Int,
    OneOf,
    Range,
    Real,
    Seq,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE
from kerasfuzz.fuzz.targets.differences import UNDIFFERENTIATED, shaped_by_its_data
from kerasfuzz.fuzz.targets.ops.operands import (
    BOOLEANS,
    GAPPY,
    AxisOrNone,
    Fitting,
    Lenient,
    Operand,
    WithGaps,
    accepts,
    at_least,
    data,
)

ops = Family("keras.ops")

AXES = AxisOrNone(many=True)
# Between infinities, the result of interpolating depends on the formula.
NO_INFINITY = Range(-1e30, 1e30, finite=False)
GAPPY_NO_INFINITY = WithGaps(-1e30, 1e30, finite=False)

ops("all any count_nonzero mean std sum var", x=Operand(), axis=AXES)
ops("nanmax nanmean nanmin nanstd nansum nanvar", x=Operand(values=GAPPY), axis=AXES)
ops("ptp", x=Operand(), axis=AXES, unsure=BOOLEANS)
ops("median", x=Operand(values=NO_INFINITY), axis=AXES)
ops("nanmedian", x=Operand(values=GAPPY_NO_INFINITY), axis=AXES)
ops(
    "max min amax amin",
    x=Operand(),
    axis=AXES,
    initial=When(lambda c: OneOf(0, 2, 0.5, -1.5) if c.x.is_float else OneOf(0, 1), chance=0.25),
)

ops("argmax argmin", x=Operand(), axis=AxisOrNone())
ops(
    "nanargmax nanargmin",
    x=Operand(values=GAPPY_NO_INFINITY),
    axis=AxisOrNone(),
    unsure={"nothing but NaN": lambda c: np.isnan(data(c, "x")).all(c.axis).any()},
)

ACCUMULATOR = {
    "dtype": OneOf("float32", "float16", "int32", wrong=["float33"]).given(0.25),
    "unsure": {"floats as integers": lambda c: c.x.is_float and c.dtype == "int32"},
}
# Kept small: whether a long product overflows depends on the order of its factors.
FACTORS = Operand(largest=3, values=Range(-5, 5, finite=False, or_infinite=True))
GAPPY_FACTORS = Operand(largest=3, values=WithGaps(-5, 5, finite=False, or_infinite=True))
ops("cumsum", x=Operand(), axis=AxisOrNone(), **ACCUMULATOR)
ops("nancumsum", x=Operand(values=GAPPY), axis=AxisOrNone(), **ACCUMULATOR)
ops("cumprod", x=FACTORS, axis=AxisOrNone(), **ACCUMULATOR)
ops("nancumprod", x=GAPPY_FACTORS, axis=AxisOrNone(), **ACCUMULATOR)
ops("prod", x=FACTORS, axis=AXES, **ACCUMULATOR)
ops("nanprod", x=GAPPY_FACTORS, axis=AXES)


def levels(highest: float) -> Domain:
    """One quantile or several, on a scale from 0 to `highest`."""
    level = Real(0.0, highest, below="invalid", above="invalid")
    tensor = T("*_", rank=(0, 1), dtypes=("float32",), values=Range(0, highest), mixed=True)
    return Either(level, Seq(level, (1, 3), list), Lenient(tensor, lambda q, c: q.rank < 3))


QUANTILE = {
    "axis": AXES,
    "method": OneOf("linear", "lower", "higher", "midpoint", "nearest", wrong=["cubic"]).given(0.6),
    "unsure": BOOLEANS,
}
ops("quantile", x=Operand(values=NO_INFINITY), q=levels(1), **QUANTILE)
ops("percentile", x=Operand(values=NO_INFINITY), q=levels(100), **QUANTILE)
ops("nanquantile", x=Operand(values=GAPPY_NO_INFINITY), q=levels(1), **QUANTILE)
ops("nanpercentile", x=Operand(values=GAPPY_NO_INFINITY), q=levels(100), **QUANTILE)


def Alongside(of: str, values: Range) -> Domain:
    """A tensor with a value for each element of `of`, or for each position along its `axis`."""

    def shapes(c: Context) -> list[Shape]:
        shape = c[of].shape
        return [shape, *([(shape[c.axis],)] if isinstance(c.axis, int) else [])]

    return Fitting(
        lambda rng, c: rng.choice(shapes(c)), lambda shape, c: shape in shapes(c), values=values
    ).given(0.6)


ops(
    "average",
    x=Operand(),
    axis=AXES,
    weights=Lenient(
        Alongside("x", Range(0.01, 9)),
        lambda weights, c: accepts(np.average, c.x, c.axis, weights),
    ),
)
ops(
    "trapezoid",
    y=Operand(rank=at_least(1), values=FINITE),
    axis=Axis("y"),
    x=Lenient(Alongside("y", FINITE), lambda x, c: accepts(np.trapezoid, c.y, x, axis=c.axis)),
    dx=OneOf(0.5, 2, -1.5),
    unsure=BOOLEANS,
)
ops(
    "diff",
    a=Lenient(Operand(rank=at_least(1)), lambda a, c: c.n == 0),
    n=Int(0, 4).given(0.6),
    axis=Lenient(Axis("a"), lambda axis, c: c.n == 0),
)

OBSERVATIONS = Operand("T _", "_", values=FINITE)
_CONSTANT = {"a constant variable": lambda c: not np.ptp(data(c, "x"), axis=-1).all()}
ops("cov", x=Lenient(OBSERVATIONS, lambda x, c: x.rank == 0), unsure=_CONSTANT)
ops(
    "corrcoef",
    x=Lenient(OBSERVATIONS, lambda x, c: x.rank == 0),
    # Its docstring asks for a matrix. NumPy takes a vector too, and gives a scalar for one row.
    unsure=_CONSTANT | {"a vector": lambda c: c.x.rank == 1},
)

ops(
    "bincount",
    x=T("T", "_ T", dtypes=INT, values=Range(0, 6, whole=True)),
    weights=Fitting(lambda rng, c: c.x.shape, lambda shape, c: shape == c.x.shape),
    minlength=Int(0, 9),
    sparse=Unsure(OneOf(True)),
    rules={"x is not negative": lambda c: data(c, "x").min() >= 0},
    unsure={"a batch": lambda c: c.x.rank == 2},
)
ops(
    "histogram",
    x=Lenient(Operand("T", values=FINITE, largest=12), lambda x, c: x.rank == 0),
    bins=Int(1, 6).given(0.7),
    range=OneOf((0, 1), (0.25, 0.75), (-2.0, 2.0), (1, 5), wrong=[(1, 0), (1,)]).given(0.5),
    unsure=BOOLEANS,
)

ops.note("mean sum", takes="sparse")
ops.note("bincount histogram", UNDIFFERENTIATED)
ops.note("bincount", shaped_by_its_data())
