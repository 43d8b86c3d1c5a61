"""Measures how much of a result is rounding, so that the tolerance follows the case."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from corpus.data import array, with_data
from corpus.failure import Leaf, Outcome
from corpus.script import Script, render
from corpus.values import Address, Case, Tensor, map_tensors, put, walk
from fuzz.oracles.comparison import Difference, coarsest_dtype, difference, numbers, shapes
from fuzz.oracles.trial import Trial

_EPSILON = {"float32": 2.0**-23, "float16": 2.0**-10, "bfloat16": 2.0**-7}
# One measurement of the noise is a sample, so another backend's may be this much larger.
_SAFETY = 8


def widened(case: Case, dtype: str) -> Case:
    """Return the same computation, on the same data, in the wider float type `dtype`."""

    def wide(address: Address, tensor: Tensor) -> Tensor:
        is_float = tensor.is_float
        return (
            with_data(replace(tensor, dtype=dtype), array(tensor, address)) if is_float else tensor
        )

    result: Case = map_tensors(case, wide)
    for address, value in walk(case):
        if isinstance(value, str) and "dtype" in str(address[-1]) and "float" in value:
            result = put(result, address, dtype)
    if dtype != "float64":
        return result
    return replace(result, settings={**result.settings, "floatx": dtype, "dtype_policy": dtype})


def nudged(case: Case, dtype: str) -> Case:
    """Move the data by a few roundings of `dtype`. Ties stay tied, and 0, 1 and the like exact."""

    def nudge(address: Address, tensor: Tensor) -> Tensor:
        if not tensor.is_float:
            return tensor
        data = array(tensor, address).astype(float)
        with np.errstate(all="ignore"):
            is_exact = ~np.isfinite(data) | ((data % 0.5 == 0) & (np.abs(data) <= 16))
            moved = data * (1 + 4 * _EPSILON[dtype] * np.sign(np.sin(data * 1e4)))
            return with_data(tensor, np.where(is_exact, data, moved))

    result: Case = map_tensors(case, nudge)
    return result


def in_float64(trial: Trial, backend: str, write: Callable[[Case], Script]) -> Outcome:
    case = widened(trial.case, "float64")
    outcome = trial.run(write(put(case, ("settings", "x64_mode"), "explicit_x64")), backend)
    is_old_keras = outcome.error and outcome.error.stage == "setup"
    return trial.run(write(case), backend) if is_old_keras else outcome


def distance(one: Sequence[Leaf], other: Sequence[Leaf]) -> float:
    """Return the largest gap between two results. Overflow in only one makes it infinite."""
    if shapes(one) != shapes(other):
        return 0.0
    gaps = [0.0]
    for a, b in zip(one, other, strict=True):
        if "string" not in (a.dtype, b.dtype) and a.data is not None and b.data is not None:
            x, y = numbers(a), numbers(b)
            with np.errstate(all="ignore"):
                gap = np.where((x == y) | (np.isnan(x) & np.isnan(y)), 0, np.abs(x - y))
            gaps.append(float(np.nan_to_num(gap, nan=np.inf, posinf=np.inf).max(initial=0)))
    return max(gaps)


def noise(
    trial: Trial, backend: str, write: Callable[[Case], Script] | None = None, name: str = "y"
) -> float:
    """Return how far rounding can move the variable `name` on `backend`.

    That is its distance from the same run in float64, or from a run on nudged data if larger.
    """
    write = write or (lambda case: render(case, trial.api))
    own = trial.run(write(trial.case), backend).values.get(name, [])
    moved = trial.run(write(nudged(trial.case, coarsest_dtype(trial.case))), backend)
    # In float64 the same seed draws other numbers.
    others = [moved] if trial.is_random else [moved, in_float64(trial, backend, write)]
    return _SAFETY * max(distance(own, other.values.get(name, [])) for other in others)


def beyond_rounding(
    trial: Trial,
    backend: str,
    actual: Sequence[Leaf],
    expected: Sequence[Leaf],
    values: bool = True,
) -> Difference | None:
    """Compare two results from `backend`. Noise is measured only if they seem to differ."""
    dtype = coarsest_dtype(trial.case)
    found = difference(actual, expected, dtype, values=values)
    if (
        found
        and found.is_numeric
        and not (found := difference(actual, expected, dtype, noise(trial, backend)))
    ):
        trial.excused["rounding", backend] = 1
    return found
