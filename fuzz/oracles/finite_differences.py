"""Measures a gradient without the backward pass, by moving each element a little both ways."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.corpus.values import is_mask, tensors
from kerasfuzz.fuzz.oracles import rounding
from kerasfuzz.fuzz.oracles.comparison import difference, scale
from kerasfuzz.fuzz.oracles.expected import ROUNDING
from kerasfuzz.fuzz.oracles.objective import ALL_FINITE, backward, with_objective
from kerasfuzz.fuzz.oracles.relations import Breach, Breaches, Relation
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side

# Finite differences take two calls for each element.
_MAX_ELEMENTS = 32
# They cost the most, so a campaign puts only this share of agreed gradients to them.
_UNANIMOUS_CHANCE = 0.25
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
t = [*np.eye({size}), np.array({mixing})]
y = f_moved(np.zeros({size}))
expected = np.array([[(f_moved(h * d) - y) / h for d in t] for h in (-{step}, {step})])"""
_CENTRAL = """\
expected = [(f_moved(h) - f_moved(-h)) / {width} for h in {step} * np.eye({size})]
actual = keras.ops.convert_to_numpy(keras.ops.convert_to_tensor(gradients[{index}])).ravel()
np.testing.assert_allclose(actual, expected, atol={allowed:.2g})"""


def _assertion(index: int, like: Leaf, allowed: float) -> str:
    """Write the lines with which a repro measures the gradient itself."""
    steps = {"step": _COARSE_STEP, "width": 2 * _COARSE_STEP, "size": like.numbers.size}
    code = (_MOVED + _CENTRAL).format(index=index, dtype=like.dtype, allowed=allowed, **steps)
    return f"# Finite differences, which need only the forward pass.\n{code}"


def _mixing(size: int) -> list[float]:
    return [math.cos(2 * index + 1) for index in range(size)]


def _slopes(look: Look, index: int, like: Leaf, step: float) -> Array | None:
    is_fine = step == _FINE_STEP
    dtype = "float64" if is_fine else like.dtype
    sizes = {"size": like.numbers.size, "mixing": _mixing(like.numbers.size)}
    code = (_MOVED + _SLOPES).format(index=index, dtype=dtype, step=step, **sizes)
    side = with_objective(look.trial, look.backend, code, "expected")
    slopes = rounding.in_float64(side, look) if is_fine else look(side)
    return slopes[0].numbers if slopes and slopes[0].is_finite else None


def _smooth_gradient(slopes: Array | None, may_be_flat: bool) -> Array | None:
    """Return the gradient if both sides agree and slopes add up, which they do not at a kink."""
    if slopes is None:
        return None
    left, right = slopes
    both = (left + right) / 2
    allowed = _TOLERANCE * scale(both) / 2
    mixed = both[:-1] @ _mixing(both.size - 1)
    is_smooth = scale(left - right) <= allowed and abs(mixed - both[-1]) <= allowed
    return np.asarray(both[:-1]) if is_smooth and (may_be_flat or allowed) else None


def _is_stationary(near: Array, far: Array | None) -> bool:
    """At a smooth minimum, as of a square at 0, the sides disagree just as at a kink."""
    if far is None or scale(near.mean(axis=0)) > _LEAST_SLACK:
        return False
    return scale(far[0] - far[1]) >= _LEAST_PARTING * scale(near[0] - near[1]) > 0


def measured(looks: Sequence[Look], index: int, like: Leaf) -> Array | None:
    """Return the flat gradient for the objective's tensor number `index`, or None at a kink."""
    for look in looks[:2]:
        fine = _slopes(look, index, like, _FINE_STEP)
        if (found := _smooth_gradient(fine, may_be_flat=False)) is not None:
            return found
    # Masking by adding -1e9 rounds every step away, which looks flat and is not.
    is_masked = any(map(is_mask, tensors(looks[0].trial.program)))
    coarse = _slopes(looks[0], index, like, _COARSE_STEP)
    found = _smooth_gradient(coarse, may_be_flat=not is_masked)
    if found is not None or coarse is None or is_masked:
        return found
    far = _slopes(looks[0], index, like, _STRETCH * _COARSE_STEP)
    return np.zeros(like.numbers.size) if _is_stationary(coarse, far) else None


def _slack(slopes: Array) -> float:
    return _TOLERANCE * scale(slopes) + _LEAST_SLACK


def _refutation(look: Look, index: int, claimed: Leaf, exact: Array) -> Array | None:
    """Return the coarse gradient on the look's own backend, if it shows `claimed` to be wrong.

    `exact` may come from a backend that computes another function. And a cast to float32 in the
    code rounds the fine step away, except at zeros: what is left looks smooth and is wrong.
    """
    if (slopes := _slopes(look, index, claimed, _COARSE_STEP)) is None:
        return None
    sides, own = slopes[:, :-1], claimed.numbers.ravel()
    central, nearest = sides.mean(axis=0), np.clip(own, sides.min(axis=0), sides.max(axis=0))
    is_smooth = _smooth_gradient(slopes, may_be_flat=False) is not None
    is_trusted = is_smooth or scale(exact - central) <= _slack(central)
    is_refuted = is_trusted and scale(own - nearest) > _slack(central)
    return np.asarray(central) if is_refuted else None


def _small(gradients: Leaves) -> dict[int, Leaf]:
    sizes = ((i, leaf, leaf.data.size) for i, leaf in enumerate(gradients) if leaf.data is not None)
    return {index: leaf for index, leaf, size in sizes if 0 < size <= _MAX_ELEMENTS}


def _suspect(results: list[Leaves], look: Look) -> int | None:
    """Choose the tensor to judge: one on which the backends differ, or else any small one."""
    small = _small(results[0])
    if not small or len(set(map(len, results))) > 1:
        look.skip("no tensor is small enough for finite differences")
        return None
    for index, leaf in small.items():
        if not leaf.is_finite or any(difference([each[index]], [leaf]) for each in results):
            return index
    if not look.rng:
        return min(small)
    is_spared = len(results) > 1 and look.rng.random() > _UNANIMOUS_CHANCE
    return None if is_spared else look.rng.choice(list(small))


def _breach(look: Look, index: int, exact: Array) -> Breach | None:
    side = backward(look.trial, look.backend)
    got, slack = (result := look(side))[index], _slack(exact)
    want = replace(got, data=exact.reshape(got.numbers.shape))
    if not (found := difference([got], [want], slack=slack)):
        return None
    others = (x for x in _small(result).items() if x[0] != index)
    if not got.is_finite and any(_slopes(look, *x, _COARSE_STEP) is None for x in others):
        look.skip("a step in another tensor makes the result infinite")  # As from `0 ** 0`.
        return None
    own = _refutation(look, index, got, exact)
    is_unconfirmed = got.is_finite and own is None
    if is_unconfirmed or not difference([got], [want], slack=slack + rounding.noise(side, look)):
        look.excuse(ROUNDING.name)
        return None
    expected, assertion = "A finite gradient", ALL_FINITE
    if own is not None:
        expected = found.side([replace(got, data=own.reshape(got.numbers.shape).round(3))])
        assertion = _assertion(index, got, _slack(own))
    expected += ", by finite differences, which show no kink here."
    actual = f"The gradient is {found.side(found.actual)}"
    return Breach(found.symptom, actual, expected, assertion, leaves=(got, want), repro=side.script)


@dataclass(frozen=True)
class HasItsSlopes(Relation):
    """Each backend's backward pass gives the gradient that finite differences measure."""

    def sides(self, backend: str) -> list[Side]:
        return []

    def breaches(self, looks: Sequence[Look]) -> Breaches:
        results = {
            look: found for look in looks if (found := look(backward(look.trial, look.backend)))
        }
        looks = list(results)
        if not looks or (index := _suspect(list(results.values()), looks[0])) is None:
            return {}
        if (exact := measured(looks, index, results[looks[0]][index])) is None:
            looks[0].skip("there is a kink")
            return {}
        breaches = ((look, _breach(look, index, exact)) for look in looks)
        return {
            look.backend: replace(breach, witnesses=() if look is looks[0] else (looks[0].backend,))
            for look, breach in breaches
            if breach
        }
