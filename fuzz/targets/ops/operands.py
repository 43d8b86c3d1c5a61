"""What the declarations of the NumPy-like ops share: operands, and NumPy as a judge of shapes."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from kerasfuzz.corpus.data import Array, array, with_data
from kerasfuzz.corpus.encoding import MAX_RANK
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Shape, Tensor, Value, map_tensors, tensors
from kerasfuzz.fuzz.declaration import (
    BOOL,
    EXTENDED,
    FLOAT,
    NUMBER,
    Axis,
    Context,
    Custom,
    Domain,
    Either,
    Int,
    OneOf,
    Range,
    T,
    When,
)
from kerasfuzz.fuzz.declaration.context import UNKNOWN
from kerasfuzz.fuzz.declaration.shapes import NamedShape

REAL = (*NUMBER, *BOOL, "float64", "uint32")
_PROMOTED: dict[str, Any] = {"dtypes": REAL, "mixed": True}
# Any shape. The leading size has its own name, so that it alone can be unknown.
ANY_SHAPE = ("T *S", "*S")

SCALAR = OneOf(0, 1, 2, 3, -1, -2, 0.0, 0.5, 2.0, -1.5)
COUNT = Either(Int(1, 3), Int(1, 4), Int(0, 4))
OFFSET = Int(-4, 4, below="valid").given(0.7)
FLOAT_DTYPE = OneOf(*FLOAT, wrong=["float33"])
DTYPE = OneOf(*FLOAT, "int32", "int16", "int8", "uint8", "bool", wrong=["float33"])


def Operand(*patterns: str, **options: Any) -> T:
    """A tensor of any real dtype, which is promoted as needed and may hold NaN and infinity."""
    options.setdefault("values", EXTENDED)
    return T(*(patterns or ANY_SHAPE), **(_PROMOTED | options))


def at_least(rank: int) -> tuple[int, int]:
    return rank, MAX_RANK


def seldom(rare: Domain, usual: Domain) -> Domain:
    return Either(*[usual] * 6, rare)


def AxisOrNone(of: str = "x", many: bool = False) -> Domain:
    """An axis, or None for the flattened tensor. NumPy lets some ops name an axis of a scalar."""
    axis = Axis(of, many=many, none=True)
    return When(lambda c: axis if c[of].rank else OneOf(None), chance=axis.chance)


def data(c: Context, name: str) -> Array:
    """Return the values of a tensor or scalar argument, as floats."""
    value = c[name]
    values = array(value) if isinstance(value, Tensor) else value
    return np.asarray(values).real.astype(float)


def is_float(value: Value) -> bool:
    return value.is_float if isinstance(value, Tensor) else isinstance(value, float)


def has_booleans(c: Context) -> bool:
    return any(tensor.dtype == "bool" for tensor in tensors(c.arguments).values())


# For ops that are not documented to take booleans. NumPy refuses them in most of these.
BOOLEANS = {"booleans": has_booleans}


def has_a_negative_for_unsigned(c: Context) -> bool:
    """No dtype holds both, and NumPy refuses it."""
    is_negative = any(type(x) is int and x < 0 for x in (c.x1, c.x2))
    return is_negative and any(x.dtype.startswith("uint") for x in tensors(c.arguments).values())


SIGNS = {"a negative number with an unsigned tensor": has_a_negative_for_unsigned}


def accepts(function: Callable[..., object], *arguments: Value, **options: Value) -> bool:
    """Say whether NumPy's `function` takes arguments of these shapes."""
    arrays = map_tensors(arguments, lambda _, tensor: np.ones(tensor.shape, bool))
    try:
        function(*arrays, **options)
    except (ValueError, IndexError):
        return False
    return True


def listed(value: Value) -> list[Value]:
    return list(value) if isinstance(value, list | tuple) else [value]


def from_either_end(axes: Sequence[int], rank: int, rng: random.Random) -> tuple[int, ...]:
    return tuple(axis - rank * rng.randint(0, 1) for axis in axes)


def some_axes(count: int, rank: int, rng: random.Random) -> tuple[int, ...]:
    return from_either_end(rng.sample(range(rank), min(count, rank)), rank, rng)


def Integers(
    make: Callable[[random.Random, Context], Value],
    holds: Callable[[Value, Context], bool | None],
    wrong: Callable[[Context], list[Value]],
) -> Domain:
    """A `Custom` whole number or sequence of them. Anything else is unknown."""
    return Custom(
        make, lambda v, c: holds(v, c) if all(type(x) is int for x in listed(v)) else None, wrong
    )


class Fitting(T):
    """An operand whose shape no pattern describes: `make` draws one, and `holds` judges one."""

    def __init__(
        self,
        make: Callable[[random.Random, Context], Sequence[int]],
        holds: Callable[[Shape, Context], object] = lambda shape, c: True,
        **options: Any,
    ) -> None:
        super().__init__("*_", **(_PROMOTED | options))
        self.make, self.holds = make, holds

    def _draw_shape(self, c: Context) -> Shape:
        return tuple(self.make(c.rng, c))

    def _match(self, shape: Shape, c: Context) -> NamedShape | str:
        return super()._match(shape, c) if self.holds(shape, c) else "shape"


@dataclass
class Lenient(Domain):
    """What Keras documents. A value beyond that is unknown, not invalid, if NumPy `allows` it."""

    domain: Domain
    allows: Callable[[Value, Context], bool]

    def __post_init__(self) -> None:
        self.chance = self.domain.chance

    def draw(self, c: Context) -> Value:
        return self.domain.draw(c)

    def judge(self, value: Value, c: Context) -> Label:
        label = self.domain.judge(value, c)
        return UNKNOWN if label.validity == "invalid" and self.allows(value, c) else label

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return self.domain.invalidate(value, c)

    def repair(self, value: Value, c: Context) -> Value:
        return self.domain.repair(value, c)


class WithGaps(Range):
    """A range in which NaN is common, for ops that are there to handle it."""

    def fill(self, tensor: Tensor, c: Context) -> Tensor:
        tensor = super().fill(tensor, c)
        if not tensor.is_float or c.rng.random() < 0.4:
            return tensor
        gaps = np.reshape([c.rng.random() < 0.3 for _ in range(tensor.size)], tensor.shape)
        return with_data(tensor, np.where(gaps, np.nan, array(tensor).astype(float)))


GAPPY = WithGaps(finite=False)
