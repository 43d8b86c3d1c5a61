"""The formulas of metrics. A class keeps running totals, which each update adds to."""

from kerasfuzz.fuzz.oracles.formulas.formula import Formula, each, weights_of
from kerasfuzz.fuzz.oracles.formulas.losses import COSINE, PAIRED, PER_SAMPLE, WEIGHTED

_ELEMENTWISE = """
if y_true.shape != y_pred.shape:
    assert y_true.squeeze().shape == y_pred.squeeze().shape
    y_true = y_true.reshape(y_pred.shape)
"""
_ONE_HOT = """
y_true = y_true.argmax(-1)
"""
_IDS = """
if y_true.ndim == y_pred.ndim:
    y_true = y_true.squeeze(-1)
"""
_IS_BEST = """
assert has_no_ties(np.sort(y_pred)[..., -2:])
values = y_true == y_pred.argmax(-1)
"""
_IS_IN_TOP_K = """
if from_sorted_ids:
    values = np.any(y_true[..., None] == y_pred[..., :k], -1)
else:
    assert has_no_ties(y_pred)
    values = np.any(y_true[..., None] == np.argsort(-y_pred)[..., :k], -1)
"""
_MOMENTS = f"""{PAIRED}
true, pred = y_true - y_true.mean(axis, keepdims=True), y_pred - y_pred.mean(axis, keepdims=True)
assert min(true.var(axis).min(), pred.var(axis).min()) > 1e-3
covariance = np.mean(true * pred, axis)
"""

# By the name of the class, and of the function if there is one.
_PER_SAMPLE = {
    "Accuracy": _ELEMENTWISE + "values = y_true == y_pred",
    "BinaryAccuracy binary_accuracy": f"""{_ELEMENTWISE}
assert is_clear_of(y_pred, threshold)
values = y_true == (y_pred > threshold)
""",
    "CategoricalAccuracy categorical_accuracy": _ONE_HOT + _IS_BEST,
    "SparseCategoricalAccuracy sparse_categorical_accuracy": _IDS + _IS_BEST,
    "TopKCategoricalAccuracy top_k_categorical_accuracy": _ONE_HOT + _IS_IN_TOP_K,
    "SparseTopKCategoricalAccuracy sparse_top_k_categorical_accuracy": _IDS + _IS_IN_TOP_K,
    "PearsonCorrelation pearson_correlation": f"""{_MOMENTS}
values = covariance / (y_true.std(axis) * y_pred.std(axis))
""",
    "ConcordanceCorrelation concordance_correlation": f"""{_MOMENTS}
bias = y_true.mean(axis) - y_pred.mean(axis)
values = 2 * covariance / (y_true.var(axis) + y_pred.var(axis) + bias**2)
""",
    "CosineSimilarity": COSINE + "values = cosine",
    "LogCoshError": PER_SAMPLE["LogCosh log_cosh"],
}


def _mean(lines: str, weighting: str = WEIGHTED, result: str = "total / count") -> Formula:
    """Of samples that differ in length, it is open whether each counts alike or each element."""
    update = f"""counted = None\n{lines}{weighting}
assert length in (None, values.shape[1:])
length = values.shape[1:]
total = total + np.sum(values * weights)
count = count + weights.sum()
"""
    return Formula(update, "total = count = 0", f"expected = {result}")


# A metric that has the name of a loss is the mean of that loss, unless it has its own formula.
FORMULAS = {f"keras.metrics.{names.split()[0]}": _mean(x) for names, x in PER_SAMPLE.items()}
for names, lines in _PER_SAMPLE.items():
    of_class, _, of_function = names.partition(" ")
    FORMULAS |= each("metrics", of_class, _mean(lines))
    FORMULAS |= each("metrics", of_function, Formula(f"{lines}\nexpected = values.astype(float)"))

FORMULAS |= {
    "keras.metrics.Mean": _mean("", weights_of("values")),
    "keras.metrics.Sum": _mean("", weights_of("values"), "total"),
    "keras.metrics.RootMeanSquaredError": _mean(
        _ELEMENTWISE + "values = (y_true - y_pred) ** 2",
        weights_of("values"),
        "np.sqrt(total / count)",
    ),
    "keras.metrics.R2Score": Formula(
        start="count = total = squares = residual = samples = 0",
        call=f"""{PAIRED}{weights_of("y_true")}
assert weights.all() or not num_regressors
samples = samples + len(y_true)
count = count + weights.sum(0)
total = total + np.sum(weights * y_true, 0)
squares = squares + np.sum(weights * y_true**2, 0)
residual = residual + np.sum(weights * (y_true - y_pred) ** 2, 0)
""",
        result="""
spread = squares - total**2 / count
assert (spread > 1e-3 * squares).all()
expected = 1 - residual / spread
if class_aggregation == "uniform_average":
    expected = expected.mean()
elif class_aggregation == "variance_weighted_average":
    expected = np.average(expected, weights=spread)
if num_regressors:
    assert num_regressors < samples - 1
    expected = 1 - (1 - expected) * (samples - 1) / (samples - num_regressors - 1)
""",
    ),
}

# Metrics of the confusion matrix

_NO_COUNTS = "tp = fp = fn = tn = 0"
_COUNTS = f"""{_ELEMENTWISE}{weights_of("y_pred")}
if from_logits:
    y_pred = sigmoid(y_pred)
if label_weights:
    weights = weights * label_weights
assert is_clear_of(y_pred, thresholds, 1e-5)
if top_k:
    assert has_no_ties(y_pred)
    y_pred = np.where(y_pred >= np.sort(y_pred)[..., -top_k, None], y_pred, -np.inf)
if class_id is not None:
    y_true, y_pred, weights = y_true[..., class_id], y_pred[..., class_id], weights[..., class_id]
is_above = np.less.outer(thresholds, y_pred.ravel())
tp = tp + is_above @ np.ravel(weights * y_true)
fp = fp + is_above @ np.ravel(weights * (1 - y_true))
fn = fn + ~is_above @ np.ravel(weights * y_true)
tn = tn + ~is_above @ np.ravel(weights * (1 - y_true))
"""
_GIVEN_THRESHOLDS = """
if thresholds is None:
    thresholds = -1 if top_k else 0.5
"""
_EVEN_THRESHOLDS = """
thresholds = np.linspace(0, 1, num_thresholds) if num_thresholds > 1 else (0.5,)
"""
_PRECISION, _RECALL = "divide_no_nan(tp, tp + fp)", "divide_no_nan(tp, tp + fn)"
_SPECIFICITY = "divide_no_nan(tn, tn + fp)"


def _at_thresholds(result: str) -> Formula:
    return Formula(_GIVEN_THRESHOLDS + _COUNTS, _NO_COUNTS, f"expected = {result}")


def _best(score: str, constrained: str, least: str) -> Formula:
    result = f"""
assert is_clear_of({constrained}, {least})
expected = np.max({score}, where={constrained} >= {least}, initial=0)
"""
    return Formula(_EVEN_THRESHOLDS + _COUNTS, _NO_COUNTS, result)


_F_SCORE = Formula(
    start=_NO_COUNTS,
    call=f"""{weights_of("y_pred")}
assert is_clear_of(weights, 0, 0.01)
if threshold is None:
    assert has_no_ties(np.sort(y_pred)[:, -2:]) and y_pred.max(-1).min() > 1e-3
    y_pred = y_pred == y_pred.max(-1, keepdims=True)
else:
    assert is_clear_of(y_pred, threshold)
    y_pred = y_pred > threshold
axis = None if average == "micro" else 0
tp = tp + np.sum(weights * y_true * y_pred, axis)
fp = fp + np.sum(weights * (1 - y_true) * y_pred, axis)
fn = fn + np.sum(weights * y_true * ~y_pred, axis)
""",
    result="""
beta = beta or 1
expected = divide_no_nan((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp)
if average == "macro":
    expected = expected.mean()
elif average == "weighted":
    expected = np.sum(expected * (tp + fn)) / np.sum(tp + fn)
""",
)


def _iou(lines: str) -> Formula:
    """`lines` turn labels and predictions into class numbers."""
    update = f"""{lines}{_ELEMENTWISE}{weights_of("y_pred")}
if ignore_class is not None:
    weights = weights * (y_true != ignore_class)
ids = target_class_ids or tuple(range(num_classes))
is_true, is_predicted = np.equal.outer(ids, y_true.ravel()), np.equal.outer(ids, y_pred.ravel())
intersection = intersection + (is_true & is_predicted) @ weights.ravel()
union = union + (is_true | is_predicted) @ weights.ravel()
"""
    result = "expected = np.mean(intersection[union > 0] / union[union > 0])"
    return Formula(update, "intersection = union = 0", result)


_LIKELIEST = """
if not sparse_y_true:
    y_true = y_true.argmax(axis)
if not sparse_y_pred:
    y_pred = y_pred.argmax(axis)
"""

FORMULAS |= {
    "keras.metrics.TruePositives": _at_thresholds("tp"),
    "keras.metrics.FalsePositives": _at_thresholds("fp"),
    "keras.metrics.FalseNegatives": _at_thresholds("fn"),
    "keras.metrics.TrueNegatives": _at_thresholds("tn"),
    "keras.metrics.Precision": _at_thresholds(_PRECISION),
    "keras.metrics.Recall": _at_thresholds(_RECALL),
    "keras.metrics.PrecisionAtRecall": _best(_PRECISION, _RECALL, "recall"),
    "keras.metrics.RecallAtPrecision": _best(_RECALL, _PRECISION, "precision"),
    "keras.metrics.SensitivityAtSpecificity": _best(_RECALL, _SPECIFICITY, "specificity"),
    "keras.metrics.SpecificityAtSensitivity": _best(_SPECIFICITY, _RECALL, "sensitivity"),
    "keras.metrics.AUC": Formula(
        start=_NO_COUNTS,
        call=f"""
inner = np.sort(thresholds) if thresholds else np.linspace(0, 1, num_thresholds)[1:-1]
thresholds = np.r_[-1, inner, 2]
{_COUNTS}""",
        result="""
recall, fallout = tp / (tp + fn), fp / (fp + tn)
if summation_method == "interpolation":
    heights = (recall[:-1] + recall[1:]) / 2
else:
    heights = recall[1:] if summation_method == "minoring" else recall[:-1]
expected = -np.diff(fallout) @ heights
""",
    ),
    **each("metrics", "F1Score FBetaScore", _F_SCORE),
    **each("metrics", "IoU MeanIoU OneHotIoU OneHotMeanIoU", _iou(_LIKELIEST)),
    "keras.metrics.BinaryIoU": _iou(
        "assert is_clear_of(y_pred, threshold)\ny_pred = y_pred >= threshold"
    ),
}
