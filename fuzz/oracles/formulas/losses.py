"""The formulas of losses. Each gives `values`, one a sample, which a class weights and reduces."""

from kerasfuzz.fuzz.oracles.formulas.formula import Formula, each, weights_of

# Keras evens out other ranks too, but does not document which axis it then averages.
PAIRED = """
if y_true.ndim + y_pred.ndim == 3:
    y_true, y_pred = y_true.reshape(len(y_true), -1), y_pred.reshape(len(y_pred), -1)
assert y_true.shape == y_pred.shape
"""
CLASS_AXIS = """
axis = -1 if axis is None else axis
classes = y_pred.shape[axis]
"""
# One-hot labels from class numbers.
_SPARSE = """
if y_true.ndim < y_pred.ndim:
    y_true = np.expand_dims(y_true, axis)
if ignore_class is not None:
    counted = y_true.squeeze(axis) != ignore_class
shape = tuple(classes if a == axis % y_pred.ndim else 1 for a in range(y_pred.ndim))
y_true = y_true == np.arange(classes).reshape(shape)
"""
_SIGNS = """
if not (y_true < 0).any():
    y_true = 2 * y_true - 1
"""
# How far Keras clips a probability before its logarithm is not documented.
_BINARY = """
if label_smoothing:
    y_true = y_true * (1 - label_smoothing) + label_smoothing / 2
if from_logits:
    entropy = y_true * softplus(-y_pred) + (1 - y_true) * softplus(y_pred)
else:
    assert abs(y_pred - 0.5).max() < 0.499
    entropy = -y_true * np.log(y_pred) - (1 - y_true) * np.log(1 - y_pred)
"""
_BINARY_FOCAL = """
if from_logits:
    y_pred = sigmoid(y_pred)
    assert abs(y_pred - 0.5).max() < 0.499
entropy = entropy * (y_true * (1 - y_pred) + (1 - y_true) * y_pred) ** gamma
if apply_class_balancing:
    entropy = entropy * (y_true * alpha + (1 - y_true) * (1 - alpha))
"""
_CATEGORICAL = """
assert y_true.shape == y_pred.shape
if label_smoothing:
    y_true = y_true * (1 - label_smoothing) + label_smoothing / classes
if from_logits:
    log_p = log_softmax(y_pred, axis)
else:
    assert y_pred[y_true > 0].min() > 1e-5
    log_p = np.log(np.maximum(y_pred / y_pred.sum(axis, keepdims=True), 1e-7))
"""
_CROSSENTROPY = _CATEGORICAL + "values = -np.sum(y_true * log_p, axis)"
_FOCAL = f"""{_CATEGORICAL}
assert log_p[y_true > 0].min() > np.log(1e-5)
if np.ndim(alpha):
    shape = tuple(classes if a == axis % y_pred.ndim else 1 for a in range(y_pred.ndim))
    alpha = np.reshape(alpha, shape)
values = -np.sum(alpha * (1 - np.exp(log_p)) ** gamma * y_true * log_p, axis)
"""
COSINE = f"""{PAIRED}
norms = np.sqrt(np.sum(y_true**2, axis) * np.sum(y_pred**2, axis))
assert is_clear_of(norms, 0)
cosine = divide_no_nan(np.sum(y_true * y_pred, axis), norms)
"""
# The forward algorithm, over the labels with a blank before, between and after them.
_CTC = """
log_p, values = log_softmax(output, -1), np.zeros(len(output))
for b in range(len(output)):
    path = np.full(2 * int(target_length[b]) + 1, mask_index)
    path[1::2] = target[b, :int(target_length[b])]
    may_skip = np.r_[False, False, path[2:] != path[:-2]]
    forward = np.where(np.arange(len(path)) < 2, log_p[b, 0, path], -np.inf)
    for t in range(1, int(output_length[b])):
        skipping = np.where(may_skip, np.roll(forward, 2), -np.inf)
        moving = np.r_[-np.inf, forward[:-1]]
        forward = np.logaddexp.reduce([forward, moving, skipping]) + log_p[b, t, path]
    values[b] = -np.logaddexp.reduce(forward[-2:])
"""

# By the names of the class and of the function.
PER_SAMPLE = {
    "MeanSquaredError mean_squared_error": PAIRED + "values = np.mean((y_true - y_pred) ** 2, -1)",
    "MeanAbsoluteError mean_absolute_error": PAIRED + "values = np.mean(abs(y_true - y_pred), -1)",
    "MeanAbsolutePercentageError mean_absolute_percentage_error": f"""{PAIRED}
values = 100 * np.mean(abs(y_true - y_pred) / np.maximum(abs(y_true), 1e-7), -1)
""",
    "MeanSquaredLogarithmicError mean_squared_logarithmic_error": f"""{PAIRED}
error = np.log1p(np.maximum(y_true, 1e-7)) - np.log1p(np.maximum(y_pred, 1e-7))
values = np.mean(error**2, -1)
""",
    "LogCosh log_cosh": f"""{PAIRED}
values = np.mean(np.logaddexp(y_pred - y_true, y_true - y_pred) - np.log(2), -1)
""",
    "Huber huber": f"""{PAIRED}
error = abs(y_true - y_pred)
values = np.mean(np.where(error <= delta, error**2 / 2, delta * error - delta**2 / 2), -1)
""",
    "CosineSimilarity cosine_similarity": COSINE + "values = -cosine",
    "Poisson poisson": f"""{PAIRED}
assert y_pred.min() > 1e-3
values = np.mean(y_pred - y_true * np.log(y_pred), -1)
""",
    "KLDivergence kl_divergence": f"""{PAIRED}
assert y_pred.min() > 1e-5
values = np.sum(y_true * np.log(np.maximum(y_true, 1e-7) / y_pred), -1)
""",
    "Hinge hinge": PAIRED + _SIGNS + "values = np.mean(relu(1 - y_true * y_pred), -1)",
    "SquaredHinge squared_hinge": f"""{PAIRED}{_SIGNS}
values = np.mean(relu(1 - y_true * y_pred) ** 2, -1)
""",
    "CategoricalHinge categorical_hinge": f"""{PAIRED}
values = relu(np.max((1 - y_true) * y_pred, -1) - np.sum(y_true * y_pred, -1) + 1)
""",
    "BinaryCrossentropy binary_crossentropy": f"""{PAIRED}{CLASS_AXIS}{_BINARY}
values = entropy.mean(axis)
""",
    "BinaryFocalCrossentropy binary_focal_crossentropy": f"""{PAIRED}{_BINARY}{_BINARY_FOCAL}
values = entropy.mean(axis)
""",
    "CategoricalCrossentropy categorical_crossentropy": CLASS_AXIS + _CROSSENTROPY,
    "CategoricalFocalCrossentropy categorical_focal_crossentropy": CLASS_AXIS + _FOCAL,
    "SparseCategoricalCrossentropy sparse_categorical_crossentropy": (
        CLASS_AXIS + _SPARSE + _CROSSENTROPY
    ),
    "SparseCategoricalFocalCrossentropy sparse_categorical_focal_crossentropy": (
        CLASS_AXIS + _SPARSE + _FOCAL
    ),
    "CategoricalGeneralizedCrossEntropy categorical_generalized_cross_entropy": f"""
{CLASS_AXIS}{_SPARSE}
values = (1 - np.sum(y_true * y_pred, -1) ** q) / q
""",
    "Dice dice": f"""{PAIRED}
assert np.sum(y_true + y_pred, axis).min() > 0.1
values = 1 - 2 * np.sum(y_true * y_pred, axis) / np.sum(y_true + y_pred, axis)
""",
    "Tversky tversky": f"""{PAIRED}
errors = alpha * (1 - y_true) * y_pred + beta * y_true * (1 - y_pred)
assert np.sum(y_true * y_pred + errors, axis).min() > 0.1
values = 1 - np.sum(y_true * y_pred, axis) / np.sum(y_true * y_pred + errors, axis)
""",
    "CTC ctc": f"""
target, output, mask_index = y_true, y_pred, 0
target_length, output_length = np.sum(y_true != 0, -1), np.full(len(y_pred), y_pred.shape[1])
{_CTC}""",
}

# `counted` is false for a sample that is masked, or of the class to ignore.
WEIGHTED = f"""{weights_of("values")}
if keras_mask is not None:
    assert keras_mask.shape == values.shape
    counted = keras_mask if counted is None else counted * keras_mask
if counted is not None:
    weights = weights * counted
"""
_REDUCED = """
if sample_weight is not None or counted is not None:
    values = values * weights
if reduction in (None, "none"):
    expected = values
elif reduction == "sum":
    expected = values.sum()
elif reduction == "mean_with_sample_weight":
    # It divides by "the sum of the sample weights", which is open if they are broadcast.
    assert sample_weight is None or (values.ndim and np.size(sample_weight) == values.size)
    expected = values.sum() / weights.sum()
else:
    expected = values.mean() if counted is None else values.sum() / counted.sum()
"""
_UNREDUCED = """
expected = values if counted is None else values * counted
"""


def _of_op(lines: str) -> Formula:
    return Formula(f"y_true, y_pred = target, output\n{lines}\nexpected = values")


FORMULAS = {
    "keras.ops.binary_crossentropy": _of_op(_BINARY + "values = entropy"),
    "keras.ops.categorical_crossentropy": _of_op(CLASS_AXIS + _CROSSENTROPY),
    "keras.ops.sparse_categorical_crossentropy": _of_op(CLASS_AXIS + _SPARSE + _CROSSENTROPY),
    "keras.ops.ctc_loss": Formula(_CTC + "expected = values"),
    "keras.ops.psnr": Formula("expected = 10 * np.log10(max_val**2 / np.mean((x1 - x2) ** 2))"),
}
for names, lines in PER_SAMPLE.items():
    of_class, of_function = names.split()
    FORMULAS |= each("losses", of_class, Formula(f"counted = None\n{lines}{WEIGHTED}{_REDUCED}"))
    FORMULAS |= each("losses", of_function, Formula(lines + _UNREDUCED))
