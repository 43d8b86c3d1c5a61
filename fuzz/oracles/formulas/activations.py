"""The formulas of activations, most of which are both in `keras.activations` and in `keras.ops`."""

from kerasfuzz.fuzz.oracles.formulas.formula import Formula

_EXPRESSIONS = {
    "celu": "np.where(x > 0, x, alpha * np.expm1(x / alpha))",
    "elu": "np.where(x > 0, x, alpha * np.expm1(x))",
    "exponential": "np.exp(x)",
    "glu": "np.split(x, 2, axis)[0] * sigmoid(np.split(x, 2, axis)[1])",
    "hard_sigmoid": "hard_sigmoid(x)",
    "hard_silu": "x * hard_sigmoid(x)",
    "hard_tanh": "np.clip(x, -1, 1)",
    "leaky_relu": "np.where(x > 0, x, negative_slope * x)",
    "linear": "x",
    "log_sigmoid": "-softplus(-x)",
    "log_softmax": "log_softmax(x, axis)",
    "mish": "x * np.tanh(softplus(x))",
    "relu6": "np.clip(x, 0, 6)",
    "selu": "1.05070098 * np.where(x > 0, x, 1.67326324 * np.expm1(x))",
    "sigmoid": "sigmoid(x)",
    "silu": "silu(x)",
    "soft_shrink": "np.sign(x) * relu(abs(x) - threshold)",
    "softmax": "np.exp(log_softmax(x, axis))",
    "softplus": "softplus(x)",
    "softsign": "x / (abs(x) + 1)",
    "sparse_plus": "np.where(x >= 1, x, relu(x + 1) ** 2 / 4)",
    "sparse_sigmoid": "np.clip((x + 1) / 2, 0, 1)",
    "squareplus": "(x + np.sqrt(x**2 + b)) / 2",
    "tanh": "np.tanh(x)",
    "tanh_shrink": "x - np.tanh(x)",
}
_LINES = {name: f"expected = {expression}" for name, expression in _EXPRESSIONS.items()} | {
    "gelu": """
if approximate:
    expected = x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))
else:
    from math import erf
    expected = x / 2 * (1 + np.vectorize(erf)(x / np.sqrt(2)))
""",
    "hard_shrink": """
assert is_clear_of(abs(x), threshold)
expected = np.where(abs(x) > threshold, x, 0)
""",
    "threshold": """
assert is_clear_of(x, threshold)
expected = np.where(x > threshold, x, default_value)
""",
    "relu": """
threshold = threshold or 0
assert not threshold or is_clear_of(x, threshold)
expected = np.where(x > threshold, x, negative_slope * (x - threshold) if negative_slope else 0)
if max_value is not None:
    expected = np.minimum(expected, max_value)
""",
    "sparsemax": """
ordered = -np.sort(-np.moveaxis(x, axis, -1))
tau = np.max((ordered.cumsum(-1) - 1) / np.arange(1, x.shape[axis] + 1), -1)
expected = relu(x - np.expand_dims(tau, axis))
""",
}

FORMULAS = {
    f"keras.{namespace}.{name}": Formula(lines)
    for name, lines in _LINES.items()
    for namespace in ("activations", "ops")
}
_LAYERS = {"ELU": "elu", "LeakyReLU": "leaky_relu", "ReLU": "relu", "Softmax": "softmax"}
FORMULAS |= {
    f"keras.layers.{layer}": Formula(f"x = inputs\n{_LINES[name]}")
    for layer, name in _LAYERS.items()
}
