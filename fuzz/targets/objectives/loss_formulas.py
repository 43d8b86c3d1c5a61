"""The formulas of losses. Each gives one value a sample, which a class weights and reduces."""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers
from kerasfuzz.fuzz.targets.arithmetic import along, divide_no_nan, is_clear_of, weights_of
from kerasfuzz.fuzz.targets.ops.activation_formulas import log_softmax, sigmoid, softplus


def paired(y_true: Numbers, y_pred: Numbers) -> Numbers:
    # Keras evens out other ranks too, but does not document which axis it then averages.
    if y_true.ndim + y_pred.ndim == 3:
        y_true, y_pred = y_true.reshape(len(y_true), -1), y_pred.reshape(len(y_pred), -1)
    assert y_true.shape == y_pred.shape
    return y_true, y_pred


def mean_squared_error(y_true: Numbers, y_pred: Numbers) -> Numbers:
    return np.mean(np.subtract(*paired(y_true, y_pred)) ** 2, -1)


def mean_absolute_error(y_true: Numbers, y_pred: Numbers) -> Numbers:
    return np.mean(abs(np.subtract(*paired(y_true, y_pred))), -1)


def mean_absolute_percentage_error(y_true: Numbers, y_pred: Numbers) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    return 100 * np.mean(abs(y_true - y_pred) / np.maximum(abs(y_true), 1e-7), -1)


def mean_squared_logarithmic_error(y_true: Numbers, y_pred: Numbers) -> Numbers:
    true, pred = np.log1p(np.maximum(paired(y_true, y_pred), 1e-7))
    return np.mean((true - pred) ** 2, -1)


def log_cosh(y_true: Numbers, y_pred: Numbers) -> Numbers:
    error = np.subtract(*paired(y_true, y_pred))
    return np.mean(np.logaddexp(error, -error) - np.log(2), -1)


def huber(y_true: Numbers, y_pred: Numbers, delta: float) -> Numbers:
    error = abs(np.subtract(*paired(y_true, y_pred)))
    return np.mean(np.where(error <= delta, error**2 / 2, delta * error - delta**2 / 2), -1)


def cosine(y_true: Numbers, y_pred: Numbers, axis: Numbers = -1) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    norms = np.sqrt(np.sum(y_true**2, axis) * np.sum(y_pred**2, axis))
    assert is_clear_of(norms, 0)
    return divide_no_nan(np.sum(y_true * y_pred, axis), norms)


def cosine_similarity(y_true: Numbers, y_pred: Numbers, axis: Numbers = -1) -> Numbers:
    return -cosine(y_true, y_pred, axis)


def poisson(y_true: Numbers, y_pred: Numbers) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    assert y_pred.min() > 1e-3
    return np.mean(y_pred - y_true * np.log(y_pred), -1)


def kl_divergence(y_true: Numbers, y_pred: Numbers) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    assert y_pred.min() > 1e-5
    return np.sum(y_true * np.log(np.maximum(y_true, 1e-7) / y_pred), -1)


def margins(y_true: Numbers, y_pred: Numbers) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    signs = y_true if (y_true < 0).any() else 2 * y_true - 1
    return np.maximum(1 - signs * y_pred, 0)


def hinge(y_true: Numbers, y_pred: Numbers) -> Numbers:
    return np.mean(margins(y_true, y_pred), -1)


def squared_hinge(y_true: Numbers, y_pred: Numbers) -> Numbers:
    return np.mean(margins(y_true, y_pred) ** 2, -1)


def categorical_hinge(y_true: Numbers, y_pred: Numbers) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    return np.maximum(np.max((1 - y_true) * y_pred, -1) - np.sum(y_true * y_pred, -1) + 1, 0)


def binary_entropies(y_true: Numbers, y_pred: Numbers, from_logits: bool = False) -> Numbers:
    if from_logits:
        return y_true * softplus(-y_pred) + (1 - y_true) * softplus(y_pred)
    # How far Keras clips a probability before its logarithm is not documented.
    assert abs(y_pred - 0.5).max() < 0.499
    return -y_true * np.log(y_pred) - (1 - y_true) * np.log(1 - y_pred)


def binary_crossentropy(
    y_true: Numbers,
    y_pred: Numbers,
    from_logits: bool = False,
    label_smoothing: float = 0,
    axis: int = -1,
    gamma: float = 0,
    apply_class_balancing: bool = False,
    alpha: float = 0.25,
) -> Numbers:
    """With `gamma`, it is the focal one."""
    y_true, y_pred = paired(y_true, y_pred)
    y_true = y_true * (1 - label_smoothing) + label_smoothing / 2
    p = sigmoid(y_pred) if from_logits else y_pred
    assert not gamma or abs(p - 0.5).max() < 0.499
    factor = (y_true * (1 - p) + (1 - y_true) * p) ** gamma
    if apply_class_balancing:
        factor = factor * (y_true * alpha + (1 - y_true) * (1 - alpha))
    return np.mean(factor * binary_entropies(y_true, y_pred, from_logits), axis)


def one_hot(
    y_true: Numbers, y_pred: Numbers, axis: int = -1, ignore_class: Numbers = None
) -> Numbers:
    ids = np.expand_dims(y_true, axis) if y_true.ndim < y_pred.ndim else y_true
    return (ids == along(y_pred, axis, np.arange(y_pred.shape[axis]))) & (ids != ignore_class)


def categorical_crossentropy(
    y_true: Numbers,
    y_pred: Numbers,
    from_logits: bool = False,
    label_smoothing: float = 0,
    axis: int = -1,
    gamma: Numbers = None,
    alpha: Numbers = 1,
) -> Numbers:
    """With `gamma`, it is the focal one."""
    assert y_true.shape == y_pred.shape
    y_true = y_true * (1 - label_smoothing) + label_smoothing / y_pred.shape[axis]
    if from_logits:
        log_p = log_softmax(y_pred, axis)
    else:
        assert y_pred[y_true > 0].min(initial=1) > 1e-5
        log_p = np.log(np.maximum(y_pred / y_pred.sum(axis, keepdims=True), 1e-7))
    if gamma is not None:
        assert log_p[y_true > 0].min(initial=0) > np.log(1e-5)
        alpha = along(y_pred, axis, alpha) if np.ndim(alpha) else alpha
        y_true = y_true * alpha * (1 - np.exp(log_p)) ** gamma
    return -np.sum(y_true * log_p, axis)


def generalized_cross_entropy(y_true: Numbers, y_pred: Numbers, q: float) -> Numbers:
    return (1 - np.sum(y_true * y_pred, -1) ** q) / q


def tversky(
    y_true: Numbers, y_pred: Numbers, alpha: float = 0.5, beta: float = 0.5, axis: Numbers = None
) -> Numbers:
    """With both at a half, it is Dice's."""
    y_true, y_pred = paired(y_true, y_pred)
    errors = alpha * (1 - y_true) * y_pred + beta * y_true * (1 - y_pred)
    assert np.sum(y_true * y_pred + errors, axis).min() > 0.1
    return 1 - np.sum(y_true * y_pred, axis) / np.sum(y_true * y_pred + errors, axis)


def ctc_loss(
    target: Numbers,
    output: Numbers,
    target_length: Numbers,
    output_length: Numbers,
    mask_index: int,
) -> Numbers:
    """The forward algorithm, over the labels with a blank before, between and after them."""
    log_p, values = log_softmax(output, -1), np.zeros(len(output))
    for b in range(len(output)):
        path = np.full(2 * int(target_length[b]) + 1, mask_index)
        path[1::2] = target[b, : int(target_length[b])]
        may_skip = np.r_[False, False, path[2:] != path[:-2]][: len(path)]
        forward = np.where(np.arange(len(path)) < 2, log_p[b, 0, path], -np.inf)
        for t in range(1, int(output_length[b])):
            skipping = np.where(may_skip, np.roll(forward, 2), -np.inf)
            moving = np.r_[-np.inf, forward[:-1]]
            forward = np.logaddexp.reduce([forward, moving, skipping]) + log_p[b, t, path]
        values[b] = -np.logaddexp.reduce(forward[-2:])
    return values


def ctc(y_true: Numbers, y_pred: Numbers) -> Numbers:
    steps = np.full(len(y_pred), y_pred.shape[1])
    return ctc_loss(y_true, y_pred, np.sum(y_true != 0, -1), steps, 0)


def counted(
    values: Numbers, y_true: Numbers, keras_mask: Numbers = None, ignore_class: Numbers = None
) -> Numbers:
    """Add to the values whether each counts: it is neither masked, nor of the class to ignore."""
    assert keras_mask is None or keras_mask.shape == values.shape
    counts = np.ones(values.shape) if keras_mask is None else keras_mask
    if ignore_class is not None:
        counts = counts * (y_true.reshape(values.shape) != ignore_class)
    return values, counts


def reduced(samples: Numbers, reduction: str | None, sample_weight: Numbers = None) -> Numbers:
    values, counts = samples
    weights = weights_of(values, sample_weight) * counts
    if reduction in (None, "none"):
        return values * weights
    # It divides by "the sum of the sample weights", which is open if they are broadcast.
    is_whole = sample_weight is None or (values.ndim and np.size(sample_weight) == values.size)
    assert is_whole or reduction != "mean_with_sample_weight"
    divisors = {"sum": 1, "mean_with_sample_weight": weights.sum()}
    return np.sum(values * weights) / divisors.get(str(reduction), counts.sum())
