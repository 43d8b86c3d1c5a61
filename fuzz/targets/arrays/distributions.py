"""The distribution that each random function and initializer documents."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.fuzz.declaration import Distribution

# What is left of a normal distribution's variance once it is cut at two standard deviations.
_TRUNCATED_VARIANCE = 0.773741


def normal(mean: Array, stddev: Array, **_: Any) -> Distribution:
    return Distribution(mean, stddev**2)


def truncated_normal(mean: Array, stddev: Array, **_: Any) -> Distribution:
    variance = _TRUNCATED_VARIANCE * stddev**2
    return Distribution(mean, variance, low=mean - 2 * stddev, high=mean + 2 * stddev)


def uniform(minval: Any, maxval: Any, **_: Any) -> Distribution:
    # Any other range is reached by arithmetic, which may round up to its end.
    is_exact = (minval, maxval) == (0, 1)
    variance = (maxval - minval) ** 2 / 12
    return Distribution((minval + maxval) / 2, variance, 1.8, minval, maxval, is_exact)


def randint(minval: int, maxval: int, **_: Any) -> Distribution:
    variance = ((maxval - minval) ** 2 - 1) / 12
    return Distribution((minval + maxval - 1) / 2, variance, 1.8, minval, maxval, True)


def gamma(alpha: Array, **_: Any) -> Distribution:
    return Distribution(alpha, alpha, 3 + 6 / alpha, low=0)


def beta(alpha: Array, beta: Array, **_: Any) -> Distribution:
    mean = np.divide(alpha, np.add(alpha, beta))
    variance = mean * (1 - mean) / (np.add(alpha, beta) + 1)
    return Distribution(mean, variance, 3 + 6 / np.minimum(alpha, beta), 0, 1)


def binomial(counts: Array, probabilities: Array, **_: Any) -> Distribution:
    mean = np.multiply(counts, probabilities)
    variance = mean * np.subtract(1, probabilities)
    return Distribution(mean, variance, 3 + _ratio(1, variance), 0, np.asarray(counts))


def categorical(logits: Array, **_: Any) -> Distribution:
    odds, classes = np.exp(logits - logits.max(1, keepdims=True)), np.arange(logits.shape[1])

    def average(values: Array) -> Any:
        return (odds * values).sum(1, keepdims=True) / odds.sum(1, keepdims=True)

    mean = average(classes)
    variance, fourth = average((classes - mean) ** 2), average((classes - mean) ** 4)
    return Distribution(mean, variance, _ratio(fourth, variance**2), 0, len(classes), True)


def _ratio(above: Any, below: Any) -> Any:
    """What does not vary has no kurtosis, and any number will do for it."""
    return above / np.maximum(below, 1e-30)


def dropout(rate: float, **_: Any) -> Distribution:
    """Of inputs that are all 1."""
    return Distribution(1.0, rate / (1 - rate), _ratio(1, rate * (1 - rate)))


def variance_scaling(
    shape: list[int], scale: float, mode: str, distribution: str, **given: Any
) -> Distribution | None:
    if len(shape) < 2:
        return None  # A vector has no input and output units.
    kernel = range(len(shape) - 2)
    fan_in = math.prod(shape[axis] for axis in given.get("input_axes") or (*kernel, -2))
    fan_out = math.prod(shape[axis] for axis in given.get("output_axes") or (*kernel, -1))
    units = {"fan_in": fan_in, "fan_out": fan_out, "fan_avg": (fan_in + fan_out) / 2}[mode]
    if distribution == "uniform":
        return uniform(-math.sqrt(3 * scale / units), math.sqrt(3 * scale / units))
    return Distribution(0.0, scale / units)


def scaling(scale: float, mode: str, distribution: str) -> Callable[..., Distribution | None]:
    return lambda **given: variance_scaling(
        scale=scale, mode=mode, distribution=distribution, **given
    )
