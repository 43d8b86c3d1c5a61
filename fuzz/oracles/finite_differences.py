"""Measures a gradient without the backward pass, by moving each element a little both ways."""

from functools import partial

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.corpus.values import tensors
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import scale
from kerasfuzz.fuzz.oracles.objective import with_objective
from kerasfuzz.fuzz.oracles.trial import Trial

# In float64 the step can be smaller than Keras's epsilon; in float32 it must be coarse.
_FINE_STEP, _COARSE_STEP = 1e-9, 4e-3
# With a step this many times as long, the two sides of a curve part that much further, and those
# of a kink no further. Rounding may take a quarter of that away.
_STRETCH, _LEAST_PARTING = 4, 3
# Slopes agree within this share of the largest.
_TOLERANCE = 0.05
# What rounding alone does to a coarse slope.
_LEAST_SLACK = 2e-3

# Unless it is told the dtype, JAX narrows float64 even where 64 bits are allowed.
_MOVED = """\
def f_moved(offset):
    start = keras.ops.convert_to_numpy(point[{index}])
    moved = list(point)
    moved[{index}] = keras.ops.convert_to_tensor(start + offset.reshape(start.shape), "{dtype}")
    return float(keras.ops.convert_to_numpy(f(*moved)))
"""
# Left and right, along each element's own direction and then along one that mixes them all.
_SLOPES = """\
t = [*np.eye({size}), np.cos(np.arange({size}) * 2.0 + 1)]
y = f_moved(np.zeros({size}))
expected = np.array([[(f_moved(h * d) - y) / h for d in t] for h in (-{step}, {step})])"""
_CENTRAL = """\
expected = [(f_moved(h) - f_moved(-h)) / {width} for h in {step} * np.eye({size})]
actual = keras.ops.convert_to_numpy(keras.ops.convert_to_tensor(gradients[{index}])).ravel()
np.testing.assert_allclose(actual, expected, atol={allowed:.2g})"""


def assertion(index: int, like: Leaf, allowed: float) -> str:
    """Write the lines with which a repro measures the gradient itself."""
    steps = {"step": _COARSE_STEP, "width": 2 * _COARSE_STEP, "size": like.numbers.size}
    code = (_MOVED + _CENTRAL).format(index=index, dtype=like.dtype, allowed=allowed, **steps)
    return f"# Finite differences, which need only the forward pass.\n{code}"


def _slopes(trial: Trial, backend: str, index: int, like: Leaf, step: float) -> Array | None:
    is_fine = step == _FINE_STEP
    dtype = "float64" if is_fine else like.dtype
    code = (_MOVED + _SLOPES).format(index=index, dtype=dtype, step=step, size=like.numbers.size)
    write = partial(with_objective, trial, backend, code=code)
    if is_fine:
        outcome = precision.in_float64(trial, backend, write)
    else:
        outcome = trial.run(write(trial.program), backend)
    slopes = outcome.values.get("expected")
    return slopes[0].numbers if slopes and slopes[0].is_finite else None


def _smooth_gradient(slopes: Array | None, may_be_flat: bool) -> Array | None:
    """Return the gradient if both sides agree and slopes add up, which they do not at a kink."""
    if slopes is None:
        return None
    left, right = slopes
    both = (left + right) / 2
    allowed = _TOLERANCE * scale(both) / 2
    mixed = both[:-1] @ np.cos(np.arange(both.size - 1) * 2.0 + 1)
    is_smooth = scale(left - right) <= allowed and abs(mixed - both[-1]) <= allowed
    return np.asarray(both[:-1]) if is_smooth and (may_be_flat or allowed) else None


def _is_stationary(near: Array, far: Array | None) -> bool:
    """At a smooth minimum, as of a square at 0, the sides disagree just as at a kink."""
    if far is None or scale(near.mean(axis=0)) > _LEAST_SLACK:
        return False
    return scale(far[0] - far[1]) >= _LEAST_PARTING * scale(near[0] - near[1]) > 0


def gradient(trial: Trial, backends: list[str], index: int, like: Leaf) -> Array | None:
    """Return the flat gradient for the objective's tensor number `index`, or None at a kink."""
    for backend in backends[:2]:
        fine = _slopes(trial, backend, index, like, _FINE_STEP)
        if (found := _smooth_gradient(fine, may_be_flat=False)) is not None:
            return found
    # Masking by adding -1e9 rounds every step away, which looks flat and is not.
    is_masked = any("mask" in str(address) for address in tensors(trial.program))
    coarse = _slopes(trial, backends[0], index, like, _COARSE_STEP)
    found = _smooth_gradient(coarse, may_be_flat=not is_masked)
    if found is not None or coarse is None or is_masked:
        return found
    far = _slopes(trial, backends[0], index, like, _STRETCH * _COARSE_STEP)
    return np.zeros(like.numbers.size) if _is_stationary(coarse, far) else None


def is_beside_a_pole(trial: Trial, backend: str, gradients: dict[int, Leaf]) -> bool:
    """Say whether a step in one of these tensors makes the result infinite, as from `0 ** 0`."""
    return any(_slopes(trial, backend, i, x, _COARSE_STEP) is None for i, x in gradients.items())


def slack(slopes: Array) -> float:
    return _TOLERANCE * scale(slopes) + _LEAST_SLACK


def refutation(trial: Trial, backend: str, index: int, claimed: Leaf, exact: Array) -> Array | None:
    """Return the coarse gradient on `backend` itself, if it shows `claimed` to be wrong.

    `exact` may come from a backend that computes another function. And a cast to float32 in the
    code rounds the fine step away, except at zeros: what is left looks smooth and is wrong.
    """
    if (slopes := _slopes(trial, backend, index, claimed, _COARSE_STEP)) is None:
        return None
    sides, own = slopes[:, :-1], claimed.numbers.ravel()
    central, nearest = sides.mean(axis=0), np.clip(own, sides.min(axis=0), sides.max(axis=0))
    is_smooth = _smooth_gradient(slopes, may_be_flat=False) is not None
    is_trusted = is_smooth or scale(exact - central) <= slack(central)
    is_refuted = is_trusted and scale(own - nearest) > slack(central)
    return np.asarray(central) if is_refuted else None
