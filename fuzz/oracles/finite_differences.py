"""Measures a gradient without the backward pass, by moving each element a little both ways."""

from functools import partial

import numpy as np

from corpus.data import Array
from corpus.failure import Leaf
from corpus.program import Program
from corpus.script import Script
from corpus.values import tensors
from fuzz.oracles import precision
from fuzz.oracles.comparison import scale
from fuzz.oracles.objective import with_objective
from fuzz.oracles.trial import Trial

# In float64 the step can be smaller than Keras's epsilon; in float32 it must be coarse.
_FINE_STEP, _COARSE_STEP = 1e-9, 4e-3
# Slopes agree within this share of the largest.
_TOLERANCE = 0.05
# What rounding alone does to a coarse slope.
_LEAST_SLACK = 2e-3

# The change in f along each element's own direction, then along one that mixes them all.
# Unless it is told the dtype, JAX narrows float64 even where 64 bits are allowed.
_SLOPES = """\
x = np.asarray(keras.ops.convert_to_numpy(point[{index}]), {dtype!r})
directions = [*np.eye(x.size), np.cos(np.arange(x.size) * 2.0 + 1)]
def at(offset):
    moved = keras.ops.convert_to_tensor((x + offset.reshape(x.shape)).astype(x.dtype), x.dtype.name)
    return float(keras.ops.convert_to_numpy(f(*point[:{index}], moved, *point[{index} + 1:])))
middle = at(np.zeros(x.size))
slopes = np.array([[(at(h * d) - middle) / h for d in directions] for h in (-{step}, {step})])"""


def _script(trial: Trial, index: int, step: float, dtype: str | None, program: Program) -> Script:
    code = _SLOPES.format(index=index, step=step, dtype=dtype)
    return with_objective(trial, program, "slopes", code, "slopes")


def _fine_slopes(trial: Trial, index: int, backend: str) -> list[Leaf] | None:
    write = partial(_script, trial, index, _FINE_STEP, "float64")
    return precision.in_float64(trial, backend, write).values.get("slopes")


def _coarse_slopes(trial: Trial, index: int, backend: str) -> list[Leaf] | None:
    script = _script(trial, index, _COARSE_STEP, None, trial.program)
    return trial.run(script, backend).values.get("slopes")


def _smooth_gradient(slopes: list[Leaf] | None, may_be_flat: bool) -> Array | None:
    """Return the gradient if both sides agree and slopes add up, which they do not at a kink."""
    if not slopes or not np.isfinite(slopes[0].numbers).all():
        return None
    left, right = slopes[0].numbers
    both = (left + right) / 2
    allowed = _TOLERANCE * scale(both) / 2
    mixed = both[:-1] @ np.cos(np.arange(both.size - 1) * 2.0 + 1)
    is_smooth = scale(left - right) <= allowed and abs(mixed - both[-1]) <= allowed
    return np.asarray(both[:-1]) if is_smooth and (may_be_flat or allowed) else None


def gradient(trial: Trial, index: int, backends: list[str]) -> Array | None:
    """Return the flat gradient for the objective's tensor number `index`, or None at a kink."""
    for backend in backends[:2]:
        fine = _smooth_gradient(_fine_slopes(trial, index, backend), may_be_flat=False)
        if fine is not None:
            return fine
    # Masking by adding -1e9 rounds every step away, which looks flat and is not.
    is_masked = any("mask" in str(address) for address in tensors(trial.program))
    return _smooth_gradient(_coarse_slopes(trial, index, backends[0]), may_be_flat=not is_masked)


def slack(slopes: Array) -> float:
    return _TOLERANCE * scale(slopes) + _LEAST_SLACK


def fits_coarse_slopes(trial: Trial, index: int, backend: str, claimed: Leaf) -> bool:
    """Say whether each element lies between its left and right slope in float32.

    A cast to float32 anywhere in the code rounds the fine step away on that path, except at zeros.
    What is left looks smooth and is wrong.
    """
    slopes = _coarse_slopes(trial, index, backend)
    if not slopes or not np.isfinite(slopes[0].numbers).all():
        return False
    sides, own = slopes[0].numbers[:, :-1], claimed.numbers.ravel()
    nearest = np.clip(own, sides.min(axis=0), sides.max(axis=0))
    return bool((np.abs(own - nearest) <= slack(nearest)).all())
