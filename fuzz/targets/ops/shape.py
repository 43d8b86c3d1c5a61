"""NumPy-like ops that reshape, reorder, join, split or pad tensors."""

import math
import random
from collections.abc import Callable

import numpy as np

from kerasfuzz.corpus.values import Shape, Value
from kerasfuzz.fuzz.declaration import (
    Axis,
    Context,
    Custom,
    Domain,
    Either,
    Family,
    Int,
    Many,
    OneOf,
    Seq,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.declaration.context import Lazy
from kerasfuzz.fuzz.declaration.ranges import EXTENDED
from kerasfuzz.fuzz.targets.ops.operands import (
    COUNT,
    AxisOrNone,
    Fitting,
    Integers,
    Lenient,
    Operand,
    accepts,
    at_least,
    listed,
    seldom,
    some_axes,
)

ops = Family("keras.ops")

ops("ndim ravel size", x=Operand())


def _refactored(rng: random.Random, c: Context) -> Value:
    sizes, left = [], c.x.size
    for _ in range(rng.randint(0, 3)):
        sizes.append(rng.choice([size for size in range(1, left + 1) if left % size == 0]))
        left //= sizes[-1]
    sizes += [left] if left > 1 or rng.random() < 0.5 else []
    if sizes and rng.random() < 0.5:
        sizes[rng.randrange(len(sizes))] = -1
    return _in_any_form(sizes, rng)


def _broadened(rng: random.Random, c: Context) -> Value:
    padded = (1,) * rng.randint(0, 2) + c.x.shape
    return _in_any_form([rng.randint(1, 3) if size == 1 else size for size in padded], rng)


def _in_any_form(sizes: list[int], rng: random.Random) -> Value:
    return rng.choice([tuple(sizes), tuple(sizes), sizes, *(sizes if len(sizes) == 1 else [])])


ops(
    "reshape",
    x=Operand(),
    newshape=Integers(
        _refactored,
        lambda shape, c: min([0, *listed(shape)]) >= -1 and accepts(np.reshape, c.x, shape),
        lambda c: [(c.x.size + 1,), (-1, -1), (-1, c.x.size + 1), (-2,)],
    ),
)
ops(
    "broadcast_to",
    x=Operand(),
    shape=Integers(
        _broadened,
        lambda shape, c: accepts(np.broadcast_to, c.x, shape),
        lambda c: [c.x.shape[1:], (*c.x.shape, 7), (-1, *c.x.shape), (1,) * c.x.rank],
    ),
)


def _new_axes(rng: random.Random, c: Context) -> Value:
    count = rng.randint(1, 3)
    return some_axes(count, c.x.rank + count, rng)


ops(
    "expand_dims",
    x=Operand(),
    axis=Either(
        Axis(extra=1),
        Integers(
            _new_axes,
            lambda axes, c: None if isinstance(axes, int) else accepts(np.expand_dims, c.x, axes),
            lambda c: [(0, 0), (0, c.x.rank + 2)],
        ),
    ),
)
ops(
    "squeeze",
    x=Fitting(lambda rng, c: rng.choices((1, 1, 1, 2, 3), k=rng.randint(0, 4)), values=EXTENDED),
    axis=AxisOrNone(many=True),
    rules={"the axes have size 1": lambda c: accepts(np.squeeze, c.x, _as_tuple(c.axis))},
    unsure={"the rank is unknown": lambda c: c.axis is None and None in c.x.symbolic_shape},
)


def _as_tuple(axis: Value) -> Value:
    return tuple(axis) if isinstance(axis, list) else axis


def DistinctAxes(count: Lazy[int], of: str = "x") -> Domain:
    """Exactly `count` different axes of the tensor `of`."""

    def holds(axes: Value, c: Context) -> bool | None:
        label = Axis(of, many=True).judge(axes, c)
        return len(listed(axes)) == c.get(count) and (label.validity == "valid" or axes == ())

    def wrong(c: Context) -> list[Value]:
        axes = tuple(range(c.get(count)))
        return [axes[1:], (*axes[1:], c[of].rank), (*axes[1:], *axes[-1:])]

    return Integers(lambda rng, c: some_axes(c.get(count), c[of].rank, rng), holds, wrong)


ops(
    "transpose",
    x=Operand(),
    axes=Lenient(DistinctAxes(lambda c: c.x.rank), lambda axes, c: axes == []).given(0.7),
)
ops("swapaxes", x=Operand(rank=at_least(1)), axis1=Axis(), axis2=Axis())
ops(
    "moveaxis",
    x=Operand(rank=at_least(1)),
    source=Axis(many=True),
    destination=When(
        lambda c: Axis() if isinstance(c.source, int) else DistinctAxes(len(c.source))
    ),
)
ops(
    "rot90",
    array=Operand(rank=at_least(2)),
    k=Int(-5, 5, below="valid").given(0.7),
    axes=DistinctAxes(2, of="array").given(0.6),
)
ops("flip", x=Operand(), axis=AxisOrNone(many=True))
ops("flipud", x=Operand(rank=at_least(1)))
ops("fliplr", x=Operand(rank=at_least(2)))

SHIFT = Int(-7, 7, below="valid")
ops(
    "roll",
    x=Operand(),
    axis=Lenient(AxisOrNone(many=True), lambda axis, c: accepts(np.roll, c.x, 1, axis)),
    shift=Lenient(
        When(lambda c: Either(SHIFT, Seq(SHIFT, len(c.axis))) if _is_several(c.axis) else SHIFT),
        lambda shift, c: accepts(np.roll, c.x, shift, c.axis),
    ),
)


def _is_several(axis: Value) -> bool:
    return isinstance(axis, list | tuple)


def _repeats(c: Context) -> Domain:
    length = c.x.size if c.axis is None else c.x.shape[c.axis]
    tensor = Unsure(T(lambda c: [length], dtypes=("int32",), broadcast=True))
    each = Either(Seq(COUNT, length, list), Seq(COUNT, 1, list))
    return seldom(tensor, Either(COUNT, each))


ops("repeat", x=Operand(largest=4), axis=AxisOrNone(), repeats=When(_repeats))
ops(
    "tile",
    x=Operand(largest=3),
    repeats=Either(COUNT, Seq(COUNT, (1, 4)), Seq(COUNT, (1, 4), list)),
)


def _pad_width(rng: random.Random, c: Context) -> Value:
    pairs = [(rng.randint(0, 2), rng.randint(0, 2)) for _ in range(c.x.rank)]
    shorthands = [pairs[0][0], pairs[0][:1], (pairs[0],)]
    return rng.choice([tuple(pairs), tuple(pairs), [list(pair) for pair in pairs], *shorthands])


def _is_pad_width(widths: Value, c: Context) -> bool | None:
    table = np.array(widths, object)
    if not table.size or any(type(width) is not int for width in table.flat):
        return None
    if table.shape in ((), (1,), (1, 2), (c.x.rank, 2)):
        return bool(table.min() >= 0)
    return None if accepts(np.broadcast_to, table, (c.x.rank, 2)) else False


ops(
    "pad",
    x=Lenient(Operand(rank=at_least(1)), lambda x, c: True),
    pad_width=Custom(_pad_width, _is_pad_width, lambda c: [-1, ((1, 1),) * (c.x.rank + 1)]),
    mode=seldom(
        # Each of these is documented to be missing on some backend.
        Unsure(
            OneOf("edge", "linear_ramp", "maximum", "mean", "median", "minimum", "wrap", "circular")
        ),
        OneOf("constant", "reflect", "symmetric", wrong=["mirror"]),
    ).given(0.6),
    constant_values=When(lambda c: OneOf(0, 2, -1.5) if c.x.is_float else OneOf(0, 1)),
    rules={"only constants have a value": lambda c: c.mode == "constant" or not c.constant_values},
    unsure={"a zero is no constant": lambda c: c.mode != "constant" and c.constant_values == 0},
)


def Beside(other: Callable[[Context], Shape]) -> Domain:
    """A tensor that may differ from the `other` shape only along `axis`."""

    def with_size(shape: Shape, size: int, c: Context) -> Shape:
        return tuple(size if c.axis in (i, i - len(shape)) else n for i, n in enumerate(shape))

    def holds(shape: Shape, c: Context) -> bool:
        has_axis = -len(other(c)) <= c.axis < len(other(c))
        return not has_axis or with_size(shape, 1, c) == with_size(other(c), 1, c)

    return Fitting(lambda rng, c: with_size(other(c), rng.randint(1, 4), c), holds, values=EXTENDED)


FIRST, LATER = Operand("*S", rank=at_least(1)), Beside(lambda c: c.S)
ops(
    "concatenate",
    xs=Many(When(lambda c: LATER if "S" in c.sizes else FIRST), (1, 3)),
    axis=Axis(lambda c: len(c.S)),
)
ops(
    "append",
    x1=Operand(),
    axis=AxisOrNone("x1"),
    x2=When(lambda c: Operand("*_") if c.axis is None else Beside(lambda c: c.x1.shape)),
)
ops("stack", x=Many(Operand("*S"), (1, 3)), axis=Axis(extra=1))


def Stackable(stack: Callable[..., object], *groups: list[str]) -> Domain:
    """A list of tensors whose shapes all fit patterns of the same group."""
    lists = Either(*(Many(Operand(*patterns), (1, 3)) for patterns in groups))
    return Lenient(lists, lambda xs, c: accepts(stack, xs))


ops("hstack", xs=Stackable(np.hstack, ["_"], ["T _ *S"]))
ops("vstack", xs=Stackable(np.vstack, ["_ T", "T"], ["_ T *S"]))
ops("dstack", xs=Stackable(np.dstack, ["T"], ["T T1", "T T1 _"], ["T T1 _ *S"]))
ops("column_stack", xs=Stackable(np.column_stack, ["T", "T _"], ["T _ *S"]))


def Sections(axis: Lazy[int], uneven: bool | None = False) -> Domain:
    """A count of equal parts, or the sorted positions to cut at. `uneven` judges other counts."""

    def make(rng: random.Random, c: Context) -> Value:
        size = c.x.shape[c.get(axis)]
        if rng.random() < 0.5:
            return math.gcd(size, rng.choice((size, size, 2, 3, 1)))
        return rng.choice((list, tuple))(sorted(rng.choices(range(size + 1), k=rng.randint(1, 3))))

    def holds(value: Value, c: Context) -> bool | None:
        size = c.x.shape[c.get(axis)]
        if isinstance(value, int):
            return value > 0 and (size % value == 0 or uneven)
        return bool(value and [0, *value, size] == sorted([0, *value, size])) or None

    return Integers(make, holds, lambda c: [0, -1, c.x.shape[c.get(axis)] + 1])


ops(
    "split",
    x=Operand(rank=at_least(1), largest=6),
    axis=Axis(),
    # Torch is documented to allow unequal parts.
    indices_or_sections=Sections(lambda c: c.axis, uneven=None),
)
ops("array_split", x=Operand(rank=at_least(1)), axis=Axis(), indices_or_sections=Int(1, 5))
ops(
    "hsplit",
    x=Operand(rank=at_least(1), largest=6),
    indices_or_sections=Sections(lambda c: min(c.x.rank - 1, 1)),
)
ops("vsplit", x=Operand(rank=at_least(2), largest=6), indices_or_sections=Sections(0))
ops("dsplit", x=Operand(rank=at_least(3), largest=6), indices_or_sections=Sections(2))

ops.note("concatenate expand_dims reshape squeeze transpose", takes="sparse")
ops.note("concatenate", sparse_alike_in=len)
