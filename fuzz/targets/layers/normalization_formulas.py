"""The formulas of normalization layers and ops."""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers
from kerasfuzz.fuzz.targets.arithmetic import along


def standardized(x: Numbers, axis: Numbers, epsilon: float | None) -> Numbers:
    variance = x.var(axis, keepdims=True) + (1e-7 if epsilon is None else epsilon)
    return (x - x.mean(axis, keepdims=True)) / np.sqrt(variance)


def by_rms(x: Numbers, axis: Numbers, epsilon: float | None) -> Numbers:
    return x / np.sqrt(np.mean(x**2, axis, keepdims=True) + (1e-7 if epsilon is None else epsilon))


def by_groups(x: Numbers, groups: int, axis: int, epsilon: float) -> Numbers:
    moved = np.moveaxis(x, axis, 1)
    grouped = moved.reshape(len(moved), x.shape[axis] if groups == -1 else groups, -1)
    return np.moveaxis(standardized(grouped, -1, epsilon).reshape(moved.shape), 1, axis)


def by_given_moments(
    x: Numbers, mean: Numbers, variance: Numbers, axis: int, epsilon: float
) -> Numbers:
    return (x - along(x, axis, mean)) / np.sqrt(along(x, axis, variance) + epsilon)


def by_batch(
    x: Numbers,
    memory: Numbers,
    axis: int,
    momentum: float,
    epsilon: float,
    training: bool | None = None,
    mask: Numbers = None,
    keras_mask: Numbers = None,
) -> Numbers:
    mean, variance = moving = memory.get("moving", (0, 1))
    if training:
        mask = keras_mask if mask is None else mask
        assert mask is None or axis % x.ndim == x.ndim - 1
        others = tuple(a for a in range(x.ndim) if a != axis % x.ndim)
        where = True if mask is None else mask[..., None] > 0
        mean, variance = (f(x, others, keepdims=True, where=where) for f in (np.mean, np.var))
        pairs = zip(moving, (mean, variance), strict=True)
        memory["moving"] = [old * momentum + new * (1 - momentum) for old, new in pairs]
    return (x - mean) / np.sqrt(variance + epsilon)


def with_its_weights(
    y: Numbers, weights: Numbers, axis: Numbers, scale: bool = True, center: bool = False
) -> Numbers:
    gamma = along(y, axis, weights[0]) if scale else 1
    return y * gamma + (along(y, axis, weights[int(scale)]) if center else 0)


def scaled(y: Numbers, axis: Numbers, scale: Numbers = None, offset: Numbers = None) -> Numbers:
    factor = 1 if scale is None else along(y, axis, scale)
    return y * factor + (0 if offset is None else along(y, axis, offset))


def scaled_by_gamma(y: Numbers, axis: Numbers, gamma: Numbers, beta: Numbers) -> Numbers:
    return scaled(y, axis, gamma, beta)


def unit_vectors(x: Numbers, axis: Numbers) -> Numbers:
    assert np.sum(x**2, axis).min() > 1e-6
    return x / np.sqrt(np.sum(x**2, axis, keepdims=True))


def normalize(x: Numbers, axis: Numbers, order: int, epsilon: float | None = None) -> Numbers:
    assert np.size(axis) == 1 or order == 2  # Or it may mean a norm of a matrix.
    norm = np.sum(abs(x) ** order, axis, keepdims=True) ** (1 / order)
    return x / np.maximum(norm, 1e-7 if epsilon is None else epsilon)


def moments(x: Numbers, axes: Numbers, keepdims: bool) -> Numbers:
    return [x.mean(axes, keepdims=keepdims), x.var(axes, keepdims=keepdims)]
