"""The formulas of activations. Each has the name that Keras gives it."""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers
from kerasfuzz.fuzz.targets.arithmetic import is_clear_of


def linear(x: Numbers) -> Numbers:
    return x


def exponential(x: Numbers) -> Numbers:
    return np.exp(x)


def tanh(x: Numbers) -> Numbers:
    return np.tanh(x)


def hard_tanh(x: Numbers) -> Numbers:
    return np.clip(x, -1, 1)


def tanh_shrink(x: Numbers) -> Numbers:
    return x - np.tanh(x)


def sigmoid(x: Numbers) -> Numbers:
    return 1 / (1 + np.exp(-x))


def hard_sigmoid(x: Numbers) -> Numbers:
    return np.clip(x / 6 + 0.5, 0, 1)


def sparse_sigmoid(x: Numbers) -> Numbers:
    return np.clip((x + 1) / 2, 0, 1)


def log_sigmoid(x: Numbers) -> Numbers:
    return -np.logaddexp(-x, 0)


def silu(x: Numbers) -> Numbers:
    return x * sigmoid(x)


def hard_silu(x: Numbers) -> Numbers:
    return x * hard_sigmoid(x)


def glu(x: Numbers, axis: int = -1) -> Numbers:
    first, second = np.split(x, 2, axis)
    return first * sigmoid(second)


def softplus(x: Numbers) -> Numbers:
    return np.logaddexp(x, 0)


def softsign(x: Numbers) -> Numbers:
    return x / (abs(x) + 1)


def mish(x: Numbers) -> Numbers:
    return x * np.tanh(softplus(x))


def sparse_plus(x: Numbers) -> Numbers:
    return np.where(x >= 1, x, np.maximum(x + 1, 0) ** 2 / 4)


def squareplus(x: Numbers, b: float) -> Numbers:
    return (x + np.sqrt(x**2 + b)) / 2


def elu(x: Numbers, alpha: float) -> Numbers:
    return np.where(x > 0, x, alpha * np.expm1(x))


def celu(x: Numbers, alpha: float) -> Numbers:
    return np.where(x > 0, x, alpha * np.expm1(x / alpha))


def selu(x: Numbers) -> Numbers:
    return 1.05070098 * elu(x, 1.67326324)


def gelu(x: Numbers, approximate: bool) -> Numbers:
    from math import erf

    if approximate:
        return x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))
    return x / 2 * (1 + np.vectorize(erf)(x / np.sqrt(2)))


def relu(
    x: Numbers, negative_slope: float = 0, max_value: float | None = None, threshold: float = 0
) -> Numbers:
    assert not threshold or is_clear_of(x, threshold)
    y = np.where(x > threshold, x, negative_slope * (x - threshold))
    return y if max_value is None else np.minimum(y, max_value)


def relu6(x: Numbers) -> Numbers:
    return np.clip(x, 0, 6)


def leaky_relu(x: Numbers, negative_slope: float) -> Numbers:
    return np.where(x > 0, x, negative_slope * x)


def soft_shrink(x: Numbers, threshold: float) -> Numbers:
    return np.sign(x) * np.maximum(abs(x) - threshold, 0)


def hard_shrink(x: Numbers, threshold: float) -> Numbers:
    assert is_clear_of(abs(x), threshold)
    return np.where(abs(x) > threshold, x, 0)


def threshold(x: Numbers, threshold: float, default_value: float) -> Numbers:
    assert is_clear_of(x, threshold)
    return np.where(x > threshold, x, default_value)


def log_softmax(x: Numbers, axis: Numbers = -1) -> Numbers:
    return x - np.logaddexp.reduce(x, axis, keepdims=True)


def softmax(x: Numbers, axis: Numbers = -1) -> Numbers:
    return np.exp(log_softmax(x, axis))


def sparsemax(x: Numbers, axis: int = -1) -> Numbers:
    ordered = -np.sort(-np.moveaxis(x, axis, -1))
    tau = np.max((ordered.cumsum(-1) - 1) / np.arange(1, x.shape[axis] + 1), -1)
    return np.maximum(x - np.expand_dims(tau, axis), 0)
