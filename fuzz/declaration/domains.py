"""Domains of arguments other than tensors. Each can draw, judge and invalidate a value."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from kerasfuzz.corpus.failure import Label, Validity
from kerasfuzz.corpus.values import Function, Object, Value
from kerasfuzz.fuzz.declaration.context import (
    INVALID,
    NONSENSE,
    UNKNOWN,
    VALID,
    Context,
    Lazy,
    worst,
)


class Domain(ABC):
    """A set of valid values. Where Keras's documentation is silent, a value is unknown."""

    # The chance that a new case gives this argument, if it is optional.
    chance = 0.35

    @abstractmethod
    def draw(self, c: Context) -> Value:
        """Return a valid value."""

    @abstractmethod
    def judge(self, value: Value, c: Context) -> Label:
        """Say whether `value` is valid, and bind the named sizes that it fixes."""

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        """Return invalid values to put in the place of the valid `value`."""
        return []

    def repair(self, value: Value, c: Context) -> Value:
        return value if self.judge(value, c).validity == "valid" else self.draw(c)

    def is_needed(self, c: Context) -> bool:
        """Say whether the argument must be given although its default is None."""
        return False

    def given(self, chance: float) -> "Domain":
        """Return this domain with another chance of being given."""
        return When(lambda c: self, chance=chance)


def _valid_if(condition: object, otherwise: Label = INVALID) -> Label:
    return VALID if condition else otherwise


class OneOf(Domain):
    """Listed values. Those in `wrong` are invalid, and any other is unknown."""

    def __init__(self, *values: Value, wrong: Sequence[Value] = ()) -> None:
        self.values, self.wrong = values, wrong

    def draw(self, c: Context) -> Value:
        return c.rng.choice(self.values)

    def judge(self, value: Value, c: Context) -> Label:
        if repr(value) in map(repr, self.values):  # By repr, which tells 1 from True.
            return VALID
        return INVALID if repr(value) in map(repr, self.wrong) else UNKNOWN

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return list(self.wrong)


FLAG = OneOf(True, False)


def Func(*names: str) -> Domain:
    """One of these functions, each by its full name."""
    return OneOf(*map(Function, names))


class Anything(Domain):
    """Valid whatever its value, like a name. It is drawn only if `examples` are given."""

    def __init__(self, *examples: Value) -> None:
        self.examples = examples or (None,)
        self.chance = Domain.chance if examples else 0.0

    def draw(self, c: Context) -> Value:
        return c.rng.choice(self.examples)

    def judge(self, value: Value, c: Context) -> Label:
        return VALID


@dataclass
class Int(Domain):
    """A whole number drawn from `low` to `high`. `below` and `above` label those outside."""

    low: Lazy[int]
    high: Lazy[int]
    below: Validity = "invalid"
    above: Validity = "valid"

    def draw(self, c: Context) -> Value:
        low = c.get(self.low)
        return c.rng.randint(low, max(low, c.get(self.high)))

    def judge(self, value: Value, c: Context) -> Label:
        return _judge_number(self, value, c) if type(value) is int else UNKNOWN

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        low, high = c.get(self.low), c.get(self.high)
        return _invalid_among(self, [low - 1, low - 2, high + 1, high + 3], c)


@dataclass
class Real(Domain):
    """A float drawn from `low` to `high`, both included, with the ends favoured."""

    low: Lazy[float]
    high: Lazy[float]
    below: Validity = "unknown"
    above: Validity = "unknown"

    def draw(self, c: Context) -> Value:
        low, high = c.get(self.low), c.get(self.high)
        inner = min(max(float(f"{c.rng.uniform(low, high):.2g}"), low), high)
        return float(c.rng.choice([low, high, inner, inner, inner, inner]))

    def judge(self, value: Value, c: Context) -> Label:
        is_number = type(value) in (int, float) and math.isfinite(value)
        return _judge_number(self, value, c) if is_number else UNKNOWN

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return _invalid_among(self, [c.get(self.low) - 1.0, c.get(self.high) + 1.0], c)


def _judge_number(domain: Int | Real, value: float, c: Context) -> Label:
    if value < c.get(domain.low):
        return Label(domain.below)
    return Label(domain.above) if value > c.get(domain.high) else VALID


def _invalid_among(domain: Domain, values: list[Value], c: Context) -> list[Value]:
    return [value for value in values if domain.judge(value, c).validity == "invalid"]


@dataclass
class Seq(Domain):
    """A tuple (or list) of `length` items. A pair as `length` is a range."""

    item: Domain
    length: Lazy[int | tuple[int, int]]
    form: type[tuple[Any, ...] | list[Any]] = tuple

    def draw(self, c: Context) -> Value:
        return self.form(self.item.draw(c) for _ in range(c.rng.randint(*c.bounds(self.length))))

    def judge(self, value: Value, c: Context) -> Label:
        if not isinstance(value, list | tuple):
            return UNKNOWN
        shortest, longest = c.bounds(self.length)
        if not shortest <= len(value) <= longest:
            return INVALID if shortest == longest else UNKNOWN
        return worst(self.item.judge(item, c) for item in value)

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        items = list(value) if isinstance(value, list | tuple) and value else list(self.draw(c))
        invalid = [[bad, *items[1:]] for item in items[:1] for bad in self.item.invalidate(item, c)]
        return _invalid_among(self, [self.form(x) for x in (*invalid, items + items[:1])], c)


class Either(Domain):
    """The union of several domains."""

    def __init__(self, *options: Domain) -> None:
        self.options = options

    def draw(self, c: Context) -> Value:
        return c.rng.choice(self.options).draw(c)

    def judge(self, value: Value, c: Context) -> Label:
        labels = []
        for option in self.options:
            bound = dict(c.sizes)
            labels.append(option.judge(value, c))
            if labels[-1].validity == "valid":
                return VALID
            c.sizes = bound
        return worst(labels)

    def repair(self, value: Value, c: Context) -> Value:
        for option in self.options:
            bound = dict(c.sizes)
            if option.judge(value, c).validity == "valid":
                return option.repair(value, c)
            c.sizes = bound
        return self.draw(c)

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return [bad for option in self.options for bad in option.invalidate(option.draw(c), c)]


def Maybe(domain: Domain) -> Domain:
    """`domain` or None. A parameter whose default is None needs no `Maybe`."""
    return Either(domain, domain, domain, OneOf(None))


def Ints(low: Lazy[int], high: Lazy[int], length: Lazy[int]) -> Domain:
    """One whole number for all axes, or a tuple with one for each, like `kernel_size`."""
    return Either(Int(low, high), Seq(Int(low, high), length))


@dataclass
class When(Domain):
    """A domain chosen from the other arguments.

    `needed` makes the argument compulsory although its default is None.
    """

    choose: Callable[[Context], Domain]
    chance: float = Domain.chance
    needed: Lazy[bool] = False

    def draw(self, c: Context) -> Value:
        return self.choose(c).draw(c)

    def judge(self, value: Value, c: Context) -> Label:
        return INVALID if value is None and self.is_needed(c) else self.choose(c).judge(value, c)

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return self.choose(c).invalidate(value, c)

    def repair(self, value: Value, c: Context) -> Value:
        return self.choose(c).repair(value, c)

    def is_needed(self, c: Context) -> bool:
        return bool(c.get(self.needed))


@dataclass
class Unsure(Domain):
    """Values worth trying whose results Keras does not pin down. They make a case unknown."""

    domain: Domain
    chance: float = 0.1

    def draw(self, c: Context) -> Value:
        return self.domain.draw(c)

    def judge(self, value: Value, c: Context) -> Label:
        return worst([self.domain.judge(value, c), UNKNOWN])

    def repair(self, value: Value, c: Context) -> Value:
        return self.domain.repair(value, c)


@dataclass
class Custom(Domain):
    """A domain from two functions. Where `holds` returns None, the value is unknown."""

    make: Callable[[random.Random, Context], Value]
    holds: Callable[[Value, Context], bool | None]
    wrong: Callable[[Context], list[Value]] = lambda c: []

    def draw(self, c: Context) -> Value:
        return self.make(c.rng, c)

    def judge(self, value: Value, c: Context) -> Label:
        try:
            holds = self.holds(value, c)
        except NONSENSE:  # The value has another form altogether.
            return UNKNOWN
        return UNKNOWN if holds is None else _valid_if(holds)

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return self.wrong(c)


@dataclass
class Axis(Domain):
    """An axis, from either end, of the tensor argument `of` (or of the first in a list).

    `extra` counts axes that the op adds, and `first` is the lowest allowed (1 spares the batch).
    `many` also allows tuples and lists of distinct axes, and `none` allows None.
    """

    of: str | Callable[[Context], int] = "x"
    extra: int = 0
    first: int = 0
    many: bool = False
    none: bool = False
    chance: float = 0.7

    def _rank(self, c: Context) -> int:
        if callable(self.of):
            return self.of(c) + self.extra
        tensor = c[self.of]
        return int((tensor[0] if isinstance(tensor, list | tuple) else tensor).rank) + self.extra

    def draw(self, c: Context) -> Value:
        rank = self._rank(c)
        choices = range(self.first, rank)
        if not choices or (self.none and c.rng.random() < 0.15):
            return None if self.none else -1
        axes = c.rng.sample(choices, c.rng.randint(1, len(choices)))
        axes = [axis - rank * c.rng.randint(0, 1) for axis in axes]
        if self.many and c.rng.random() < 0.45:
            return axes if c.rng.random() < 0.2 else tuple(axes)
        return axes[0]

    def judge(self, value: Value, c: Context) -> Label:
        if value is None:
            return _valid_if(self.none, UNKNOWN)
        axes = list(value) if self.many and isinstance(value, list | tuple) else [value]
        if not axes or any(type(axis) is not int for axis in axes):
            return UNKNOWN
        rank = c.axis_ranks[c.current] = self._rank(c)
        if any(not -rank <= axis < rank for axis in axes):
            return Label("invalid", "range")
        if len({axis % rank for axis in axes}) < len(axes):
            return Label("invalid", "repeated")
        if isinstance(value, list) and c.api.kind == "function":
            return UNKNOWN  # Like NumPy, the ops promise only tuples.
        return _valid_if(min(axis % rank for axis in axes) >= self.first, UNKNOWN)

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        rank = self._rank(c)
        return [rank, -rank - 1, *([(rank - 1, -1)] if self.many else [])]


class Instance(Domain):
    """An object such as a cell or a wrapped layer. Only its first argument is always given."""

    def __init__(self, name: str, /, **init: Domain) -> None:
        self.name, self.init = name, init

    def draw(self, c: Context) -> Value:
        given = [
            n for i, (n, d) in enumerate(self.init.items()) if not i or c.rng.random() < d.chance
        ]
        return Object(self.name, {name: self.init[name].draw(c) for name in given})

    def judge(self, value: Value, c: Context) -> Label:
        if not isinstance(value, Object) or value.name != self.name:
            return UNKNOWN
        compulsory = [n for i, (n, d) in enumerate(self.init.items()) if not i or d.chance >= 1]
        if not set(compulsory) <= set(value.init) <= set(self.init):
            return UNKNOWN
        return worst(self.init[name].judge(item, c) for name, item in value.init.items())
