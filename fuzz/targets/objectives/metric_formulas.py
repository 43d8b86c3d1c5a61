"""The formulas of metrics. One function gives what an update adds, and another sums those up."""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers
from kerasfuzz.fuzz.targets.arithmetic import divide_no_nan, has_no_ties, is_clear_of, weights_of
from kerasfuzz.fuzz.targets.objectives.loss_formulas import paired
from kerasfuzz.fuzz.targets.ops.activation_formulas import sigmoid


def shaped_like(y_true: Numbers, y_pred: Numbers) -> Numbers:
    assert y_true.squeeze().shape == y_pred.squeeze().shape
    return y_true.reshape(y_pred.shape)


def accuracy(y_true: Numbers, y_pred: Numbers) -> Numbers:
    return 1.0 * (shaped_like(y_true, y_pred) == y_pred)


def binary_accuracy(y_true: Numbers, y_pred: Numbers, threshold: float) -> Numbers:
    assert is_clear_of(y_pred, threshold)
    return accuracy(y_true, y_pred > threshold)


def class_ids(y_true: Numbers) -> Numbers:
    return y_true.argmax(-1)


def top_k_accuracy(
    y_true: Numbers, y_pred: Numbers, k: int = 1, from_sorted_ids: bool = False
) -> Numbers:
    assert from_sorted_ids or has_no_ties(np.sort(y_pred)[..., -k - 1 :])
    ids = y_true if y_true.ndim == y_pred.ndim else y_true[..., None]
    ranked = y_pred if from_sorted_ids else np.argsort(-y_pred)
    return 1.0 * np.any(ids == ranked[..., :k], -1)


def squared_errors(y_true: Numbers, y_pred: Numbers) -> Numbers:
    return (shaped_like(y_true, y_pred) - y_pred) ** 2


def covariance(y_true: Numbers, y_pred: Numbers, axis: int) -> Numbers:
    true, pred = (x - x.mean(axis, keepdims=True) for x in (y_true, y_pred))
    assert min(true.var(axis).min(), pred.var(axis).min()) > 1e-3
    return np.mean(true * pred, axis)


def pearson_correlation(y_true: Numbers, y_pred: Numbers, axis: int = -1) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    return covariance(y_true, y_pred, axis) / (y_true.std(axis) * y_pred.std(axis))


def concordance_correlation(y_true: Numbers, y_pred: Numbers, axis: int = -1) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    bias = y_true.mean(axis) - y_pred.mean(axis)
    return 2 * covariance(y_true, y_pred, axis) / (y_true.var(axis) + y_pred.var(axis) + bias**2)


def weighted(values: Numbers, sample_weight: Numbers = None) -> Numbers:
    return np.asarray(values), weights_of(np.asarray(values), sample_weight)


def weighted_where_counted(samples: Numbers, sample_weight: Numbers = None) -> Numbers:
    values, counts = samples
    return values, weights_of(values, sample_weight) * counts


def weighted_sum(updates: Numbers) -> Numbers:
    # Of samples that differ in length, it is open whether each counts alike or each element.
    assert len({values.shape[1:] for values, _ in updates}) == 1
    return sum(np.sum(values * weights) for values, weights in updates)


def weighted_mean(updates: Numbers) -> Numbers:
    return weighted_sum(updates) / sum(weights.sum() for _, weights in updates)


def root(x: Numbers) -> Numbers:
    return np.sqrt(x)


def weighted_pairs(y_true: Numbers, y_pred: Numbers, sample_weight: Numbers = None) -> Numbers:
    y_true, y_pred = paired(y_true, y_pred)
    return y_true, y_pred, weights_of(y_true, sample_weight)


def r2_score(updates: Numbers, class_aggregation: str | None, num_regressors: int = 0) -> Numbers:
    y_true, y_pred, weights = map(np.concatenate, zip(*updates, strict=True))
    squares = np.sum(weights * y_true**2, 0)
    spread = squares - np.sum(weights * y_true, 0) ** 2 / weights.sum(0)
    assert (spread > 1e-3 * squares).all()
    score = 1 - np.sum(weights * (y_true - y_pred) ** 2, 0) / spread
    if class_aggregation:
        is_weighted = class_aggregation == "variance_weighted_average"
        score = np.average(score, weights=spread if is_weighted else None)
    if num_regressors:
        assert weights.all() and num_regressors < len(y_true) - 1
        score = 1 - (1 - score) * (len(y_true) - 1) / (len(y_true) - num_regressors - 1)
    return score


# Metrics of the confusion matrix. Each has its thresholds in its own way.


def given_thresholds(thresholds: Numbers, top_k: int | None = None) -> Numbers:
    return (-1 if top_k else 0.5) if thresholds is None else thresholds


def even_thresholds(num_thresholds: int) -> Numbers:
    return np.linspace(0, 1, num_thresholds) if num_thresholds > 1 else (0.5,)


def curve_thresholds(num_thresholds: int, thresholds: Numbers = None) -> Numbers:
    inner = np.sort(thresholds) if thresholds else np.linspace(0, 1, num_thresholds)[1:-1]
    return np.r_[-1, inner, 2]


def confusion(
    cuts: Numbers,
    y_true: Numbers,
    y_pred: Numbers,
    sample_weight: Numbers = None,
    from_logits: bool = False,
    label_weights: Numbers = None,
    top_k: int | None = None,
    class_id: int | None = None,
) -> Numbers:
    """Return tp, fp, fn and tn at each of the thresholds."""
    y_true, y_pred = shaped_like(y_true, y_pred), sigmoid(y_pred) if from_logits else y_pred
    weights = weights_of(y_pred, sample_weight) * (label_weights or 1)
    assert is_clear_of(y_pred, cuts, 1e-5)
    if top_k:
        assert has_no_ties(y_pred)
        y_pred = np.where(y_pred >= np.sort(y_pred)[..., -top_k, None], y_pred, -np.inf)
    if class_id is not None:
        y_true, y_pred, weights = (x[..., class_id] for x in (y_true, y_pred, weights))
    is_above = np.less.outer(cuts, y_pred.ravel())
    sides, labels = (is_above, ~is_above), (y_true, 1 - y_true)
    return np.array([side @ np.ravel(weights * label) for side in sides for label in labels])


def true_positives(updates: Numbers) -> Numbers:
    return np.sum(updates, 0)[0]


def false_positives(updates: Numbers) -> Numbers:
    return np.sum(updates, 0)[1]


def false_negatives(updates: Numbers) -> Numbers:
    return np.sum(updates, 0)[2]


def true_negatives(updates: Numbers) -> Numbers:
    return np.sum(updates, 0)[3]


def precisions(updates: Numbers) -> Numbers:
    tp, fp, _, _ = np.sum(updates, 0)
    return divide_no_nan(tp, tp + fp)


def recalls(updates: Numbers) -> Numbers:
    tp, _, fn, _ = np.sum(updates, 0)
    return divide_no_nan(tp, tp + fn)


def specificities(updates: Numbers) -> Numbers:
    _, fp, _, tn = np.sum(updates, 0)
    return divide_no_nan(tn, tn + fp)


def best(scores: Numbers, constrained: Numbers, least: float) -> Numbers:
    assert is_clear_of(constrained, least)
    return np.max(scores, where=constrained >= least, initial=0)


def precision_at_recall(updates: Numbers, recall: float) -> Numbers:
    return best(precisions(updates), recalls(updates), recall)


def recall_at_precision(updates: Numbers, precision: float) -> Numbers:
    return best(recalls(updates), precisions(updates), precision)


def sensitivity_at_specificity(updates: Numbers, specificity: float) -> Numbers:
    return best(recalls(updates), specificities(updates), specificity)


def specificity_at_sensitivity(updates: Numbers, sensitivity: float) -> Numbers:
    return best(specificities(updates), recalls(updates), sensitivity)


def area_under_roc(updates: Numbers, summation_method: str) -> Numbers:
    tp, fp, fn, tn = np.sum(updates, 0)
    recall, fallout = tp / (tp + fn), fp / (fp + tn)
    low, high = recall[1:], recall[:-1]
    heights = {"interpolation": (low + high) / 2, "minoring": low, "majoring": high}
    return -np.diff(fallout) @ heights[summation_method]


def confusion_by_class(
    y_true: Numbers, y_pred: Numbers, sample_weight: Numbers = None, threshold: Numbers = None
) -> Numbers:
    """Return tp, fp and fn for each class."""
    weights = weights_of(y_pred, sample_weight)
    assert is_clear_of(weights, 0, 0.01)
    if threshold is None:
        assert has_no_ties(np.sort(y_pred)[:, -2:]) and y_pred.max(-1).min() > 1e-3
        chosen = y_pred == y_pred.max(-1, keepdims=True)
    else:
        assert is_clear_of(y_pred, threshold)
        chosen = y_pred > threshold
    return np.sum(weights * [y_true * chosen, (1 - y_true) * chosen, y_true * ~chosen], 1)


def f_score(updates: Numbers, average: str | None, beta: float = 1) -> Numbers:
    tp, fp, fn = np.sum(updates, (0, 2) if average == "micro" else 0)
    scores = divide_no_nan((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp)
    if average == "weighted":
        return np.sum(scores * (tp + fn)) / np.sum(tp + fn)
    return scores.mean() if average == "macro" else scores


def likeliest(
    y_true: Numbers,
    y_pred: Numbers,
    sparse_y_true: bool = False,
    sparse_y_pred: bool = False,
    axis: int = -1,
) -> Numbers:
    true = y_true if sparse_y_true else y_true.argmax(axis)
    return true, y_pred if sparse_y_pred else y_pred.argmax(axis)


def thresholded(y_true: Numbers, y_pred: Numbers, threshold: float) -> Numbers:
    assert is_clear_of(y_pred, threshold)
    return y_true, y_pred >= threshold


def overlaps(
    classes: Numbers,
    sample_weight: Numbers = None,
    num_classes: int = 2,
    target_class_ids: Numbers = None,
    ignore_class: int | None = None,
) -> Numbers:
    """Return the intersection and the union for each class."""
    true, pred = shaped_like(*classes), classes[1]
    weights = np.ravel(weights_of(pred, sample_weight) * (true != ignore_class))
    ids = target_class_ids or range(num_classes)
    is_true, is_predicted = np.equal.outer(ids, true.ravel()), np.equal.outer(ids, pred.ravel())
    return np.array([(is_true & is_predicted) @ weights, (is_true | is_predicted) @ weights])


def mean_iou(updates: Numbers) -> Numbers:
    intersection, union = np.sum(updates, 0)
    return np.mean(intersection[union > 0] / union[union > 0])
