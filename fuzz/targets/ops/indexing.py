"""NumPy-like ops that pick, search for or sort elements."""

import random

import numpy as np

from kerasfuzz.corpus.backends import JAX
from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.traits import SEVERAL, Trait
from kerasfuzz.corpus.values import Shape, Value
from kerasfuzz.fuzz.declaration import (
    BOOL,
    INT,
    Axis,
    Context,
    Custom,
    Either,
    Family,
    Indices,
    Int,
    Many,
    Numbers,
    OneOf,
    Rule,
    Seq,
    Structured,
    T,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE
from kerasfuzz.fuzz.targets.differences import (
    STOPPED_GRADIENT,
    UNDIFFERENTIATED,
    has,
    is_all_zero,
    of_gradients,
    shaped_by_its_data,
)
from kerasfuzz.fuzz.targets.ops.operands import (
    BOOLEANS,
    OFFSET,
    SCALAR,
    AxisOrNone,
    Fitting,
    Lenient,
    Operand,
    accepts,
    at_least,
    data,
    listed,
    seldom,
)

ops = Family("keras.ops")


def length(c: Context) -> int:
    """The size of `x` along `axis`, or flattened."""
    return int(c.x.size if c.axis is None else c.x.shape[c.axis])


POSITION = Int(lambda c: -length(c), lambda c: length(c) - 1, above="invalid")
POSITIONS = Indices(length, negative=True)
INDEX_DTYPES = (*INT, *BOOL)

ops(
    "take",
    x=Operand(),
    axis=AxisOrNone(),
    indices=seldom(
        Either(POSITION, Seq(POSITION, (1, 4), list)),
        T("*_", dtypes=INDEX_DTYPES, values=POSITIONS, largest=3),
    ),
    unsure={"boolean indices": lambda c: getattr(c.indices, "dtype", None) == "bool"},
)


def _shape_along_axis(rng: random.Random, c: Context) -> list[int]:
    if c.axis is None:
        return [rng.randint(1, 5)]
    sizes = [rng.choice((n, n, n, 1 if n > 1 else 2)) for n in c.x.shape]
    sizes[c.axis] = rng.randint(1, 5)
    return sizes


def _fits_along_axis(shape: Shape, c: Context) -> bool:
    return accepts(np.take_along_axis, c.x, np.zeros(shape, int), c.axis)


ops(
    "take_along_axis",
    x=Operand(),
    axis=AxisOrNone(),
    indices=Fitting(_shape_along_axis, _fits_along_axis, dtypes=INT, values=POSITIONS),
)


def _key(rng: random.Random, c: Context) -> Value:
    key = [rng.randrange(-size, size) for size in c.x.shape[: rng.randint(1, c.x.rank)]]
    if rng.random() < 0.3:
        return key[0]
    split = rng.randint(0, len(key))
    return (*key[:split], *[None] * rng.choice((0, 0, 1, 2)), *key[split:])


def _is_key(key: Value, c: Context) -> bool | None:
    is_basic = type(key) in (int, tuple) and all(x is None or type(x) is int for x in listed(key))
    return accepts(lambda x: x[key], c.x) if is_basic else None


ops(
    "get_item",
    x=Lenient(Operand(rank=at_least(1)), lambda x, c: True),
    key=Custom(_key, _is_key, lambda c: [c.x.shape[0], -c.x.shape[0] - 1, (0,) * (c.x.rank + 1)]),
)

CONDITION = Operand(dtypes=(*BOOL, "int32", "float32"))
ops(
    "where",
    condition=CONDITION,
    x1=seldom(SCALAR, Operand(fits="condition")).given(0.99),
    x2=When(
        lambda c: seldom(SCALAR, Operand(fits="condition x1")),
        chance=0.05,
        needed=lambda c: c.x1 is not None,
    ),
    rules={"both or neither": lambda c: (c.x1 is None) == (c.x2 is None)},
    unsure={"a scalar has no indices": lambda c: c.x1 is None and not c.condition.rank},
)
ops(
    "select",
    condlist=Lenient(
        Many(T("*S", dtypes=BOOL), (1, 3)), lambda xs, c: accepts(np.broadcast_arrays, *xs)
    ),
    choicelist=Lenient(
        Many(Operand("*S", broadcast=True), lambda c: len(c.condlist)),
        lambda choices, c: accepts(np.select, c.condlist, choices),
    ),
    default=SCALAR,
)
ops("nonzero", x=Operand(rank=at_least(1)))
ops(
    "unravel_index",
    shape=Either(Seq(Int(1, 4), (1, 4)), Seq(Int(1, 4), (1, 4), list)),
    indices=seldom(
        Int(0, lambda c: int(np.prod(c.shape)) - 1, above="invalid"),
        T("*_", dtypes=INT, values=Indices(lambda c: int(np.prod(c.shape)))),
    ),
)

ops("diag", x=Operand(rank=(1, 2)), k=OFFSET)
ops("diagflat", x=Operand(largest=3), k=OFFSET)
ops("tril triu", x=Lenient(Operand(rank=at_least(2)), lambda x, c: x.rank == 1), k=OFFSET)
ops(
    "diagonal trace",
    x=Operand(rank=at_least(2)),
    offset=OFFSET,
    axis1=Axis(chance=0.5),
    axis2=Axis(chance=0.5),
    rules={"the axes differ": lambda c: (c.axis1 - c.axis2) % c.x.rank},
)

SORTABLE = Lenient(Operand(rank=at_least(1)), lambda x, c: True)
ops("sort argsort", x=SORTABLE, axis=AxisOrNone())
ops(
    "argpartition",
    x=SORTABLE,
    axis=AxisOrNone(),
    kth=seldom(Seq(POSITION, (1, 2)), POSITION),
)
ops(
    "unique",
    x=Either(Operand(values=FINITE), Operand(values=Indices(3), largest=4)),
    axis=AxisOrNone().given(0.4),
    size=Int(1, 8, below="unknown"),
    fill_value=OneOf(0, 1).given(0.2),
)

# Round values, so that queries often tie with them.
STEPS = (-2, 0, 0.25, 0.5, 0.5, 0.75, 1, 1, 2, 3, 4)
SORTED = Structured(
    lambda rng, shape, c: np.sort(rng.choice(STEPS, shape)),
    lambda values, c: (values[..., :-1] <= values[..., 1:]).all(),
)
ops(
    "searchsorted",
    sorted_sequence=Operand("T", values=SORTED),
    values=Operand("*S"),
    side=OneOf("left", "right", "right", wrong=["middle"]).given(0.5),
)
ops("digitize", x=Operand(), bins=Operand("_", values=SORTED), unsure=BOOLEANS)


def _has_duplicates(c: Context, name: str) -> bool:
    return np.unique(data(c, name)).size < data(c, name).size


ops(
    "isin",
    x1=Operand(),
    x2=seldom(Either(SCALAR, Seq(SCALAR, (1, 3), list)), Operand("*_", largest=3)),
    unsure={
        "a false promise": lambda c: (
            c.assume_unique and (_has_duplicates(c, "x1") or _has_duplicates(c, "x2"))
        )
    },
)


def in_that_order(y: Numbers, x: Numbers, axis: int | None) -> Numbers:
    return np.take_along_axis(x.ravel() if axis is None else x, y, axis or 0)


def kth_in_that_order(y: Numbers, x: Numbers, kth: int, axis: int | None) -> Numbers:
    return np.take(in_that_order(y, x, axis), kth, axis or 0)


_UNSORTED = Rule("unsorted", "With `sorted=False`, `unique` may give its values in any order.")

ops.note("argsort", invariant=in_that_order)
ops.note("argpartition", invariant=kth_in_that_order)
ops.note("nonzero", shaped_by_its_data())
ops.note("where", shaped_by_its_data(unless_given="x1"))
ops.note(
    "unique",
    _UNSORTED.covers(
        Symptom.VALUE, oracles=["values", "jit"], when=has(Trait("sorted", "False"), SEVERAL)
    ),
    shaped_by_its_data(unless_given="size"),
    of_gradients(STOPPED_GRADIENT, backends=[JAX], when=is_all_zero),
    UNDIFFERENTIATED,
)
