"""The distribution that each random function and initializer documents."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import Array, array
from kerasfuzz.corpus.values import Arguments, Tensor
from kerasfuzz.fuzz.oracles.claims import with_defaults

# What is left of a normal distribution's variance once it is cut at two standard deviations.
_TRUNCATED_VARIANCE = 0.773741


@dataclass(frozen=True)
class Distribution:
    """Each field is one number for all elements, or an array that broadcasts to the result."""

    mean: Any
    variance: Any
    # At least the true kurtosis, which says how far the variance of a sample may stray.
    kurtosis: Any = 3.0
    low: Any = -math.inf
    high: Any = math.inf
    excludes_high: bool = False


def _normal(mean: Array, stddev: Array, **_: Any) -> Distribution:
    return Distribution(mean, stddev**2)


def _truncated_normal(mean: Array, stddev: Array, **_: Any) -> Distribution:
    variance = _TRUNCATED_VARIANCE * stddev**2
    return Distribution(mean, variance, low=mean - 2 * stddev, high=mean + 2 * stddev)


def _uniform(minval: Any, maxval: Any, **_: Any) -> Distribution:
    # Any other range is reached by arithmetic, which may round up to its end.
    is_exact = (minval, maxval) == (0, 1)
    variance = (maxval - minval) ** 2 / 12
    return Distribution((minval + maxval) / 2, variance, 1.8, minval, maxval, is_exact)


def _randint(minval: int, maxval: int, **_: Any) -> Distribution:
    variance = ((maxval - minval) ** 2 - 1) / 12
    return Distribution((minval + maxval - 1) / 2, variance, 1.8, minval, maxval, True)


def _gamma(alpha: Array, **_: Any) -> Distribution:
    return Distribution(alpha, alpha, 3 + 6 / alpha, low=0)


def _beta(alpha: Array, beta: Array, **_: Any) -> Distribution:
    mean = np.divide(alpha, np.add(alpha, beta))
    variance = mean * (1 - mean) / (np.add(alpha, beta) + 1)
    return Distribution(mean, variance, 3 + 6 / np.minimum(alpha, beta), 0, 1)


def _binomial(counts: Array, probabilities: Array, **_: Any) -> Distribution:
    mean = np.multiply(counts, probabilities)
    variance = mean * np.subtract(1, probabilities)
    return Distribution(mean, variance, 3 + _ratio(1, variance), 0, np.asarray(counts))


def _categorical(logits: Array, **_: Any) -> Distribution:
    odds, classes = np.exp(logits - logits.max(1, keepdims=True)), np.arange(logits.shape[1])

    def average(values: Array) -> Any:
        return (odds * values).sum(1, keepdims=True) / odds.sum(1, keepdims=True)

    mean = average(classes)
    variance, fourth = average((classes - mean) ** 2), average((classes - mean) ** 4)
    return Distribution(mean, variance, _ratio(fourth, variance**2), 0, len(classes), True)


def _ratio(above: Any, below: Any) -> Any:
    """What does not vary has no kurtosis, and any number will do for it."""
    return above / np.maximum(below, 1e-30)


def _dropout(rate: float, **_: Any) -> Distribution:
    """Of inputs that are all 1."""
    return Distribution(1.0, rate / (1 - rate), _ratio(1, rate * (1 - rate)))


def _variance_scaling(
    shape: list[int], scale: float, mode: str, distribution: str, **given: Any
) -> Distribution | None:
    if len(shape) < 2:
        return None  # A vector has no input and output units.
    kernel = range(len(shape) - 2)
    fan_in = math.prod(shape[axis] for axis in given.get("input_axes") or (*kernel, -2))
    fan_out = math.prod(shape[axis] for axis in given.get("output_axes") or (*kernel, -1))
    units = {"fan_in": fan_in, "fan_out": fan_out, "fan_avg": (fan_in + fan_out) / 2}[mode]
    if distribution == "uniform":
        return _uniform(-math.sqrt(3 * scale / units), math.sqrt(3 * scale / units))
    return Distribution(0.0, scale / units)


def _scaling(scale: float, mode: str, distribution: str) -> Callable[..., Distribution | None]:
    return lambda **given: _variance_scaling(
        scale=scale, mode=mode, distribution=distribution, **given
    )


_DISTRIBUTIONS: dict[str, Callable[..., Distribution | None]] = {
    "random.normal": _normal,
    "random.truncated_normal": _truncated_normal,
    "random.uniform": _uniform,
    "random.randint": _randint,
    "random.gamma": _gamma,
    "random.beta": _beta,
    "random.binomial": _binomial,
    "random.categorical": _categorical,
    "random.dropout": _dropout,
    "initializers.RandomNormal": _normal,
    "initializers.TruncatedNormal": _truncated_normal,
    "initializers.RandomUniform": _uniform,
    "initializers.VarianceScaling": _variance_scaling,
    "initializers.GlorotNormal": _scaling(1, "fan_avg", "truncated_normal"),
    "initializers.GlorotUniform": _scaling(1, "fan_avg", "uniform"),
    "initializers.HeNormal": _scaling(2, "fan_in", "truncated_normal"),
    "initializers.HeUniform": _scaling(2, "fan_in", "uniform"),
    "initializers.LecunNormal": _scaling(1, "fan_in", "truncated_normal"),
    "initializers.LecunUniform": _scaling(1, "fan_in", "uniform"),
}


def distribution_of(call: Call) -> Distribution | None:
    if not (describe := _DISTRIBUTIONS.get(call.target.removeprefix("keras."))):
        return None
    given = with_defaults(call).items()
    numbers = {name: array(x).astype(float) if isinstance(x, Tensor) else x for name, x in given}
    return describe(**numbers)


def enlarged(call: Call, size: int) -> Call:
    """Return a call like this one that draws about `size` numbers."""
    return replace(call, args=call.args | _larger_arguments(call, size))


def _larger_arguments(call: Call, size: int) -> Arguments:
    given = call.args
    if "logits" in given:
        return {"num_samples": math.ceil(size / given["logits"].shape[0])}
    if "inputs" in given:
        ones = Tensor((size,), given["inputs"].dtype, fill="ones")
        return {"inputs": ones, "noise_shape": None}
    shape = given["shape"]
    times = size / math.prod(shape)
    if call.api.family == "random" or not shape:  # Parameters broadcast from the last axis.
        return {"shape": type(shape)([math.ceil(times), *shape])}
    # All axes grow alike, so that fans which differ still do.
    return {"shape": type(shape)(math.ceil(n * times ** (1 / len(shape))) for n in shape)}
