"""NumPy-like ops that work on each element by itself."""

import numpy as np

from kerasfuzz.corpus.backends import TORCH
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.fuzz.declaration import (
    BOOL,
    FLOAT,
    INT,
    Context,
    Either,
    Family,
    Int,
    OneOf,
    Range,
    Unsure,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE
from kerasfuzz.fuzz.targets.differences import (
    STOPPED_GRADIENT,
    UNDIFFERENTIATED,
    data_of,
    of_gradients,
)
from kerasfuzz.fuzz.targets.ops.operands import (
    BOOLEANS,
    GAPPY,
    REAL,
    SCALAR,
    SIGNS,
    Operand,
    data,
    is_float,
    seldom,
)

ops = Family("keras.ops")

ops(
    "arcsinh arctan cbrt ceil copy cos cosh deg2rad exp exp2 expm1 fabs floor isinf isneginf "
    "isposinf logical_not rad2deg reciprocal signbit sin sinh square tan tanh trunc",
    x=Operand(),
)
ops("i0 sinc", x=Operand(values=FINITE))
ops("negative sign", x=Operand(), unsure=BOOLEANS)
ops("log log2 log10 sqrt", x=Operand(values=Range(0, finite=False)))
ops("log1p", x=Operand(values=Range(-1, finite=False)))
ops("arccos arcsin arctanh", x=Operand(values=Range(-1, 1, finite=False)))
ops("arccosh", x=Operand(values=Range(1, finite=False)))
ops(
    "abs absolute angle conj conjugate imag isfinite isreal real",
    x=Either(Operand(dtypes=("complex64", *REAL), values=FINITE), Operand()),
)
ops(
    "round",
    x=Operand(),
    decimals=Int(-2, 3, below="unknown", above="unknown").given(0.7),
    unsure=BOOLEANS,
)

REPLACEMENT = OneOf(0, 7, 0.5, -2.0, 100.0)
ops(
    "isnan nan_to_num",
    x=Operand(values=GAPPY),
    nan=REPLACEMENT,
    posinf=REPLACEMENT,
    neginf=REPLACEMENT,
)

ops(
    "clip",
    x=Operand("*S"),
    x_min=seldom(Operand(fits="x", values=Range(-4, 0.5)), OneOf(0, 1, -2, 0.3, -0.5)),
    x_max=seldom(Operand(fits="x x_min", values=Range(0.5, 4)), OneOf(1, 3, 0.6, 2.5)),
    unsure={
        "bounds that add to the shape": lambda c: (
            np.broadcast(*(data(c, n) for n in ("x", "x_min", "x_max"))).shape != c.x.shape
        ),
        "empty interval": lambda c: (data(c, "x_min") > data(c, "x_max")).any(),
        "bound outside the dtype": lambda c: "uint" in c.x.dtype and data(c, "x_min").min() < 0,
        **BOOLEANS,
    },
)

# Python's operators lead to most of these, so a scalar may stand on either side.
OPERANDS = {"x1": seldom(SCALAR, Operand()), "x2": seldom(SCALAR, Operand(fits="x1"))}
TENSORS = {"x1": Operand(), "x2": seldom(Unsure(SCALAR), Operand(fits="x1"))}


def is_integral(c: Context) -> bool:
    return not (is_float(c.x1) or is_float(c.x2))


ops(
    "maximum minimum greater greater_equal less less_equal logical_and logical_or logical_xor",
    **OPERANDS,
    unsure=SIGNS,
)
_COMPLEX = Operand(dtypes=("complex64",), values=FINITE)
ARITHMETIC = OPERANDS | {"x1": seldom(_COMPLEX, OPERANDS["x1"])}
ops("add multiply divide true_divide equal not_equal", **ARITHMETIC, unsure=SIGNS)
ops("subtract", **ARITHMETIC, unsure=BOOLEANS | SIGNS)
ops("arctan2 copysign float_power hypot logaddexp logaddexp2", **TENSORS)
ops("heaviside", x1=Operand(), x2=OPERANDS["x2"], unsure=SIGNS)
ops("fmax fmin", x1=Operand(values=GAPPY), x2=Operand(fits="x1", values=GAPPY))
ops("divide_no_nan", x1=Operand(values=FINITE), x2=Operand(fits="x1", values=FINITE))
ops("nextafter", **TENSORS, unsure={"no floats": lambda c: not is_float(c.x1)})
ops(
    "floor_divide mod fmod",
    **OPERANDS,
    unsure={
        "integer division by zero": lambda c: is_integral(c) and not data(c, "x2").all(),
        **BOOLEANS,
        **SIGNS,
    },
)
ops(
    "power",
    **OPERANDS,
    unsure={
        "negative or huge integer power": lambda c: (
            is_integral(c) and not np.isin(data(c, "x2"), range(6)).all()
        ),
        **BOOLEANS,
        **SIGNS,
    },
)
ops(
    "ldexp",
    x1=Operand(dtypes=(*FLOAT, "int32", *BOOL)),
    x2=Operand(fits="x1", dtypes=(*INT, *BOOL), values=Range(-8, 8)),
    unsure={"no floats": lambda c: not c.x1.is_float, **BOOLEANS},
)
ops(
    "isclose allclose",
    x1=Operand(values=GAPPY),
    x2=seldom(Unsure(SCALAR), Operand(fits="x1", values=GAPPY)),
    rtol=OneOf(0.0, 1e-3, 0.37, 1.7),
    atol=OneOf(0.0, 1e-3, 0.2345, 1.5),
)


def _has_no_room_for_the_multiple(c: Context) -> bool:
    """A product wraps round alike everywhere, but its sign may be dropped before that or after."""
    multiple = np.lcm(data(c, "x1").astype(int), data(c, "x2").astype(int))
    room = min(np.iinfo(np.result_type(c.x1.dtype, c.x2.dtype)).max, np.iinfo("int32").max)
    return bool((multiple > room).any())


BITS = (*INT, *BOOL)
WHOLE = {"x1": Operand(dtypes=INT), "x2": Operand(fits="x1", dtypes=INT)}
ops("gcd", **WHOLE)
ops("lcm", **WHOLE, unsure={"overflow": _has_no_room_for_the_multiple})
ops(
    "bitwise_and bitwise_or bitwise_xor bitwise_invert bitwise_not",
    x=Operand(dtypes=BITS),
    y=seldom(Unsure(Int(0, 7, below="unknown")), Operand(fits="x", dtypes=BITS)),
    unsure=BOOLEANS,
)
ops(
    "left_shift right_shift bitwise_left_shift bitwise_right_shift",
    x=Operand(dtypes=BITS),
    # A shift by the width of the dtype, or more, is not defined.
    y=seldom(OneOf(0, 1, 3, 7), Operand(fits="x", dtypes=BITS, values=Range(0, 7))),
    unsure=BOOLEANS,
)


def _has_equal_operands(failure: Failure) -> bool:
    data = data_of(failure)
    return bool(np.intersect1d(data.get("x1", ()), data.get("x2", ())).size)


# No docstring lists these. Both backends that have sparse tensors implement them case by case.
ops.note(
    """absolute add arccos arccosh arcsin arcsinh arctan arctanh ceil conjugate copy cos cosh divide
    exp exp2 expm1 floor imag isfinite log log10 log1p log2 maximum minimum multiply negative real
    reciprocal round sign sin sinh sqrt square subtract tan tanh true_divide""",
    takes="sparse",
)
ops.note("floor_divide heaviside nextafter", UNDIFFERENTIATED)
ops.note("nextafter", of_gradients(STOPPED_GRADIENT, backends=[TORCH], when=_has_equal_operands))
