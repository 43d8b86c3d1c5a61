"""NumPy-like ops that make a tensor from sizes, bounds or another tensor."""

import numpy as np

from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.declaration import (
    BOOL,
    FLOAT,
    Axis,
    Context,
    Domain,
    Either,
    Family,
    Int,
    Many,
    Numbers,
    OneOf,
    Range,
    Real,
    Rule,
    Seq,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.targets.differences import UNDIFFERENTIATED, WIDTH_OF_A_TYPE
from kerasfuzz.fuzz.targets.ops.operands import (
    BOOLEANS,
    COUNT,
    DTYPE,
    FLOAT_DTYPE,
    OFFSET,
    SCALAR,
    Lenient,
    Operand,
    data,
    is_float,
    seldom,
)

ops = Family("keras.ops")

ops.skip("vectorize", "it returns a function, not a tensor")

SHAPE = Either(Seq(COUNT, (0, 4)), Seq(COUNT, (1, 3)), Seq(COUNT, (1, 3), list), COUNT)


def cannot_hold(dtype: str | None, c: Context, name: str) -> bool:
    """Casting to an integer dtype is defined only for values within its range."""
    if "int" not in (dtype or ""):
        return False
    limits, values = np.iinfo(str(dtype)), data(c, name)
    return not ((limits.min <= values) & (values <= limits.max)).all()


ops("empty ones zeros", shape=SHAPE, dtype=DTYPE)
ops("empty_like ones_like zeros_like", x=Operand(), dtype=DTYPE)
ops(
    "full",
    shape=SHAPE,
    fill_value=seldom(Lenient(Operand(""), lambda value, c: True), SCALAR),
    dtype=DTYPE,
    unsure={"out of range": lambda c: cannot_hold(c.dtype, c, "fill_value")},
)
ops(
    "full_like",
    x=Operand(),
    fill_value=seldom(Lenient(Operand(""), lambda value, c: True), SCALAR),
    dtype=DTYPE,
    unsure={"out of range": lambda c: cannot_hold(c.dtype or c.x.dtype, c, "fill_value")},
)
ROWS = OneOf([[1, 2], [3, 0]], ((0.5, 1),), [[True], [False]], wrong=[[[1, 2], [3]]])
ops(
    "array",
    x=Either(Operand(), Operand(), SCALAR, Seq(SCALAR, (0, 3), list), ROWS),
    dtype=DTYPE.given(0.6),
    unsure={"out of range": lambda c: cannot_hold(c.dtype, c, "x")},
)


def _fills_whole_elements(c: Context) -> bool:
    old, new = (np.dtype(dtype).itemsize for dtype in (c.x.dtype, c.dtype or c.x.dtype))
    return bool(c.x.shape[-1] * old % new == 0 if c.x.rank else old == new)


# No 64-bit dtype: only some backends keep its width.
VIEWABLE = (*FLOAT, "int32", "int16", "int8", "uint8")
ops(
    "view",
    x=Operand(dtypes=(*VIEWABLE, *BOOL)),
    dtype=OneOf(*VIEWABLE, wrong=["float33"]).given(0.9),
    rules={"the last axis holds whole elements": _fills_whole_elements},
    unsure=BOOLEANS,
)

ops("identity", n=COUNT, dtype=DTYPE)
ops("eye", N=Either(COUNT, OneOf(5, wrong=[2.5])), M=COUNT.given(0.6), k=OFFSET, dtype=DTYPE)
ops("tri", N=Int(0, 5, below="unknown"), M=Int(0, 5, below="unknown"), k=OFFSET, dtype=DTYPE)
ops("vander", x=Operand("T", values=Range(-5, 5)), N=COUNT.given(0.6), unsure=BOOLEANS)
COORDINATES = Lenient(Many(Operand("_", largest=4), (2, 3)), lambda xs, c: True)
ops(
    "meshgrid",
    x=When(lambda c: COORDINATES, chance=1, needed=True),
    indexing=OneOf("xy", "ij", "ij", wrong=["yx"]).given(0.5),
)

# Exact in binary, so that the length of a range does not hang on rounding.
BOUND = seldom(
    Unsure(T("", dtypes=("int32", "float32"), values=Range(-5, 5))),
    OneOf(0, 1, 2, 5, 7, -3, 0.5, 4.0, -1.25),
)
ops(
    "arange",
    start=BOUND,
    stop=BOUND.given(0.7),
    step=OneOf(1, 2, 3, -1, -2, 0.5, 1.5, -0.75, wrong=[0]).given(0.5),
    dtype=OneOf(*FLOAT, "int32", "int8", wrong=["float33"]),
    unsure={
        "floats as integers": lambda c: (
            "int" in (c.dtype or "") and any(map(is_float, (c.start, c.stop, c.step)))
        )
    },
)


def _rank_of_ends(c: Context) -> int:
    return max(end.rank if isinstance(end, Tensor) else 0 for end in (c.start, c.stop))


def ends(scalar: Domain, values: Range) -> dict[str, Domain]:
    return {
        "start": Either(scalar, Operand("*S", values=values, largest=3)),
        "stop": Either(scalar, Operand(fits="start", values=values)),
    }


SPACING = {
    "num": Int(0, 7).given(0.9),
    "dtype": seldom(Unsure(OneOf("int32")), FLOAT_DTYPE),
    "axis": Axis(_rank_of_ends, extra=1, chance=0.2),
    "unsure": {"torch is documented to lack axis": lambda c: c.axis != 0, **BOOLEANS},
}
ops("linspace", **ends(Either(SCALAR, Real(-5, 5)), Range()), **SPACING)
ops("logspace", **ends(SCALAR, Range(-3, 3)), base=OneOf(2, 10, 0.5, 2.5), **SPACING)
ops("geomspace", **ends(OneOf(1, 2, 100, 0.5, 8.0, wrong=[0]), Range(0.01, 100)), **SPACING)

WINDOW_LENGTH = Either(
    Int(1, 9, below="unknown"),
    T("", "1", dtypes=("int32", "int64", "float32"), values=Range(1, 9, whole=True)),
)
ops("bartlett blackman hamming hanning kaiser", x=WINDOW_LENGTH, beta=Real(0.0, 14.0))


def shape_of(y: Numbers) -> Numbers:
    return y.shape


_NO_SYMBOLIC_CALL = Rule(
    "no-symbolic-call",
    "Keras says in so many words that a window's length cannot be a symbolic tensor.",
    is_a_lack=True,
).covers(Symptom.ERROR, oracles=["errors"], says="does not support symbolic")

ops.note("empty empty_like", invariant=shape_of)
ops.note("view", WIDTH_OF_A_TYPE, UNDIFFERENTIATED, asks_for_the_form=True)
ops.note("bartlett blackman hamming hanning kaiser", _NO_SYMBOLIC_CALL)
