"""The pieces that formulas share."""

import numpy as np

from kerasfuzz.fuzz.declaration import Bounds, Numbers

PROBABILITY = Bounds("A probability", 0, 1, is_sign_exact=True)
LOG_LIKELIHOOD = Bounds("A negative log-likelihood", 0, is_sign_exact=True)


def divide_no_nan(a: Numbers, b: Numbers) -> Numbers:
    return np.where(b, a / np.where(b, b, 1), 0)


def is_clear_of(x: Numbers, thresholds: Numbers, margin: float = 1e-3) -> bool:
    """Nearer to a threshold, rounding and Keras's epsilon decide, unless any float holds it."""
    gaps = np.abs(np.subtract.outer(x, thresholds))
    is_exact = np.multiply(thresholds, 256) % 1 == 0
    return bool(((gaps > margin) | ((gaps == 0) & is_exact)).all())


def has_no_ties(x: Numbers) -> bool:
    return bool(np.diff(np.sort(x)).all())


def along(x: Numbers, axis: Numbers, values: Numbers) -> Numbers:
    """Lay `values` out along these axes of `x`."""
    axes = np.ravel(axis) % x.ndim
    return np.reshape(values, [size if a in axes else 1 for a, size in enumerate(x.shape)])


def weights_of(values: Numbers, sample_weight: Numbers) -> Numbers:
    """Return one for each of `values`. Leading axes correspond."""
    if sample_weight is None:
        return np.ones(values.shape)
    shape = (np.shape(sample_weight) + (1,) * values.ndim)[: values.ndim]
    return np.broadcast_to(np.reshape(sample_weight, shape), values.shape)
