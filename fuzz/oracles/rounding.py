"""Measures how much of a result is rounding, so that the tolerance follows the program."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

import numpy as np

from kerasfuzz.corpus.data import INTEGERS, array, with_data
from kerasfuzz.corpus.failure import Leaf, Symptom
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import Address, Ref, Tensor, find, map_tensors, put, walk
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype, gaps, scale, shapes
from kerasfuzz.fuzz.oracles.expected import ROUNDING
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain

_EPSILON = {"float32": 2.0**-23, "float16": 2.0**-10, "bfloat16": 2.0**-7}
# One measurement of the noise is a sample, so another backend's may be this much larger.
SAFETY = 8
# Backends approximate `erf` and the like in their own ways, which differ by more than a rounding.
_LEAST_ERROR_OF_A_RESULT = 1e-5
# A few roundings of a float32 near 255.
_NEAR_A_HALF = 1e-4


class _Found(Protocol):
    @property
    def symptom(self) -> Symptom: ...


F = TypeVar("F", bound=_Found)


def _for(side: Side, program: Program) -> Side:
    assert side.way
    return replace(side, script=side.way(program))


def widened(program: Program, dtype: str) -> Program:
    """Return the same computation, on the same data, in the wider float type `dtype`."""

    def wide(address: Address, tensor: Tensor) -> Tensor:
        is_float = tensor.is_float
        return with_data(replace(tensor, dtype=dtype), array(tensor)) if is_float else tensor

    result = map_tensors(program, wide)
    for address, value in walk(program):
        if isinstance(value, str) and "dtype" in str(address[-1]) and "float" in value:
            result = put(result, address, dtype)
    if dtype != "float64":
        return result
    return replace(result, settings={**result.settings, "floatx": dtype, "dtype_policy": dtype})


def nudged(program: Program, dtype: str) -> Program:
    """Move the data by a few roundings of `dtype`. Ties stay tied, and 0, 1 and the like exact."""

    def nudge(address: Address, tensor: Tensor) -> Tensor:
        if not tensor.is_float:
            return tensor
        data = array(tensor).astype(float)
        with np.errstate(all="ignore"):
            is_exact = ~np.isfinite(data) | ((data % 0.5 == 0) & (np.abs(data) <= 16))
            moved = data * (1 + 4 * _EPSILON[dtype] * np.sign(np.sin(data * 1e4)))
            return with_data(tensor, np.where(is_exact, data, moved))

    return map_tensors(program, nudge)


def _amplified(look: Look) -> float:
    """Return how far the last call's result moves if earlier ones are rounded otherwise.

    A computed 0 or 1 is not exact, and a step such as `floor` or `sign` jumps there.
    """
    trial = look.trial
    step, call = trial.program.calls[-1], trial.calls[-1]
    if find(Ref, call) or not trial.program.has_data_flow:
        return 0.0
    size = max(4 * _EPSILON[trial.precision], _LEAST_ERROR_OF_A_RESULT)

    def result(direction: int) -> list[Leaf]:
        def shaken(_: Address, x: Tensor) -> Tensor:
            if not x.is_float:
                return x
            data = array(x).astype(float)
            pattern = np.cos(np.arange(x.size) * np.pi + direction).reshape(x.shape)
            return with_data(x, data + np.sign(pattern) * size * max(scale(data), 1.0))

        fed = [name for name, value in step.args.items() if find(Ref, value) and direction]
        args = call.args | {name: map_tensors(call.args[name], shaken) for name in fed}
        return look(_for(plain(trial), replace(call, args=args).alone()))

    still, others = result(0), (result(1), result(3))
    is_reshaped = any(other and shapes(other) != shapes(still) for other in others)
    return np.inf if is_reshaped else max(distance(still, other) for other in others)


def _rounded_near_a_half(side: Side, look: Look) -> float:
    """Integer pixels are computed as floats, where 7.5 and 7.499998 come to differ by 1."""

    def as_float(_: Address, x: Tensor) -> Tensor:
        return with_data(replace(x, dtype="float32"), array(x)) if x.dtype in INTEGERS else x

    leaves = look(_for(side, map_tensors(look.trial.program, as_float)))
    with np.errstate(all="ignore"):
        offsets = [np.abs(x.numbers.real % 1 - 0.5) for x in leaves if x.is_inexact]
    return float(any(((each > 0) & (each < _NEAR_A_HALF)).any() for each in offsets))


def in_float64(side: Side, look: Look) -> Leaves:
    program = widened(look.trial.program, "float64")
    wide = _for(side, put(program, ("settings", "x64_mode"), "explicit_x64"))
    error = look.outcome(wide).error
    return look(_for(side, program) if error and error.stage == "setup" else wide)  # An old Keras.


def distance(one: Sequence[Leaf], other: Sequence[Leaf]) -> float:
    """Return the largest gap between two results. Overflow in only one makes it infinite."""
    if shapes(one) != shapes(other):
        return 0.0
    numeric = (
        pair
        for pair in zip(one, other, strict=True)
        if all(leaf.dtype != "string" and leaf.data is not None for leaf in pair)
    )
    return max((float(gaps(*pair).max(initial=0)) for pair in numeric), default=0.0)


def noise(side: Side, look: Look) -> float:
    """Return how far rounding can move the side.

    That is its distance from the same run in float64, or from a run on nudged data if larger.
    """
    side, program = replace(side, view=list), look.trial.program
    own, moved = look(side), _for(side, nudged(program, coarsest_dtype(program)))
    # In float64 the same seed draws other numbers.
    is_random = look.trial.is_random or look.outcome(moved).drew_random_numbers
    others = [look(moved)] if is_random else [look(moved), in_float64(side, look)]
    gap = max(*(distance(own, each) for each in others), _amplified(look))
    # Only an overflow in one of the runs may excuse an infinity, however far apart they are.
    measured = gap if np.isinf(gap) else min(SAFETY * gap, sys.float_info.max / 2)
    if own and all(leaf.dtype in INTEGERS for leaf in own):
        return max(measured, _rounded_near_a_half(side, look))
    return measured


def beyond(
    compare: Callable[[float], F | None], measure: Callable[[], float], look: Look
) -> F | None:
    """`compare` takes the noise to allow for, which is measured only if there is a difference."""
    found = compare(0.0)
    if not found or found.symptom.is_of_the_layout:
        return found
    if not (found := compare(measure())):
        look.excuse(ROUNDING.name)
    return found


def beyond_rounding(compare: Callable[[float], F | None], side: Side, *looks: Look) -> F | None:
    return beyond(compare, lambda: max(noise(side, look) for look in looks), looks[0])
