"""Domains of the values inside a tensor."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from kerasfuzz.corpus.data import FILLS, INTEGERS, Array, array, with_data
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Shape, Tensor
from kerasfuzz.fuzz.declaration.context import UNKNOWN, VALID, Context, Lazy

_BAD_VALUES = Label("invalid", "values")
# Plain data finds most bugs, and the fills find those at zero, ties and the extremes.
_FILL_CHANCE = 0.45
_MASKED_CHANCE = 0.3
_NUMBER_FILLS = [*FILLS, "signed", "signed"]


class Values(ABC):
    @abstractmethod
    def fill(self, tensor: Tensor, c: Context) -> Tensor:
        """Return `tensor` with valid data."""

    @abstractmethod
    def judge(self, tensor: Tensor, c: Context) -> Label: ...

    def invalidate(self, tensor: Tensor, c: Context) -> list[Tensor]:
        return []


def _generator(c: Context) -> np.random.Generator:
    return np.random.default_rng(c.rng.getrandbits(32))


@dataclass
class Range(Values):
    """Values from `low` to `high`, both included. Others are unknown, or invalid if `strict`.

    `whole` asks for whole numbers even in a float tensor. `finite=False` admits NaN and infinity.
    """

    low: Lazy[float] = -math.inf
    high: Lazy[float] = math.inf
    whole: bool = False
    strict: bool = False
    finite: bool = True
    # For bounds that only keep the result from overflowing.
    or_infinite: bool = False

    def fill(self, tensor: Tensor, c: Context) -> Tensor:
        blank = replace(tensor, values=None, fill=None)
        if tensor.dtype == "string":
            return blank
        names = ["zeros", "ones", "ones"] if tensor.dtype == "bool" else _NUMBER_FILLS
        is_filled = c.rng.random() < _FILL_CHANCE
        candidates = [replace(blank, fill=c.rng.choice(names))] if is_filled else []
        # Plain data would leave most of a range of indices or labels untried.
        for candidate in candidates if self.whole else (*candidates, blank):
            if self.judge(candidate, c).validity == "valid":
                return candidate
        return with_data(blank, self._uniform(tensor, c))

    def _uniform(self, tensor: Tensor, c: Context) -> Array:
        low, high = c.get(self.low), c.get(self.high)
        low = min(-4.0, high - 4) if math.isinf(low) else low
        high = max(4.0, low + 4) if math.isinf(high) else high
        if tensor.dtype.startswith(("uint", "bool")):
            low = max(low, 0)
        if self.whole or tensor.dtype in (*INTEGERS, "bool"):
            first = math.ceil(low)
            data = _generator(c).integers(first, max(first, int(high)) + 1, tensor.shape)
            return np.asarray(data)
        rounded = np.round(_generator(c).uniform(low, high, tensor.shape), 2)
        return np.asarray(np.clip(rounded, low, high))

    def judge(self, tensor: Tensor, c: Context) -> Label:
        is_bounded = self.whole or self.low != -math.inf or self.high != math.inf
        is_surely_finite = tensor.values is None and tensor.fill not in ("nan", "infinite")
        if tensor.dtype == "string" or (is_surely_finite and not is_bounded):
            return VALID
        data = array(tensor).real.astype(float)
        if self.finite and not np.isfinite(data).all():
            return Label("unknown", "values")
        data = data[np.isfinite(data)] if self.or_infinite else data
        # Bounds are compared in float32, in which the data is stored.
        low, high = np.float32(c.get(self.low)), np.float32(c.get(self.high))
        if (data < low).any() or (data > high).any():
            return _BAD_VALUES if self.strict else Label("unknown", "values")
        return Label("unknown", "values") if self.whole and (data % 1).any() else VALID

    def invalidate(self, tensor: Tensor, c: Context) -> list[Tensor]:
        if not self.strict or not tensor.size:
            return []
        invalid = []
        for value in (c.get(self.high) + 1, c.get(self.high) + 3, c.get(self.low) - 1):
            if math.isfinite(value):
                data = array(tensor).astype(float)
                data.flat[c.rng.randrange(tensor.size)] = value
                invalid.append(with_data(tensor, data))
        return invalid


FINITE = Range()
# For ops whose results at NaN and infinity are laid down by NumPy.
EXTENDED = Range(finite=False)


class Logits(Range):
    """People mask a logit with -inf. One of them leaves every other in its slice a finite sum."""

    def fill(self, tensor: Tensor, c: Context) -> Tensor:
        tensor = super().fill(tensor, c)
        if min(tensor.shape, default=0) < 2 or c.rng.random() > _MASKED_CHANCE:
            return tensor
        data = array(tensor).astype(float)
        data.flat[c.rng.randrange(tensor.size)] = -math.inf
        return with_data(tensor, data)

    def judge(self, tensor: Tensor, c: Context) -> Label:
        data = array(tensor).real.astype(float) if tensor.is_float else np.zeros(0)
        is_masked = (
            list(data[~np.isfinite(data)]) == [-math.inf] and min(tensor.shape, default=0) > 1
        )
        return VALID if is_masked else super().judge(tensor, c)


def Indices(count: Lazy[int], negative: bool = False) -> Range:
    """Whole numbers below `count`, and from `-count` if `negative`. Others are invalid."""
    return Range(
        (lambda c: -c.get(count)) if negative else 0,
        lambda c: c.get(count) - 1,
        whole=True,
        strict=True,
    )


@dataclass
class Structured(Values):
    """Data with a structure, such as sorted or positive definite. Other data is unknown."""

    make: Callable[[np.random.Generator, Shape, Context], Array]
    holds: Callable[[Array, Context], object]

    def fill(self, tensor: Tensor, c: Context) -> Tensor:
        data = np.asarray(self.make(_generator(c), tensor.shape, c))
        return with_data(tensor, np.round(data, 3) if data.dtype.kind == "f" else data)

    def judge(self, tensor: Tensor, c: Context) -> Label:
        data = array(tensor)
        if tensor.is_float:
            data = data.astype(float)
            if not np.isfinite(data).all():
                return UNKNOWN
        return VALID if self.holds(data, c) else Label("unknown", "values")
