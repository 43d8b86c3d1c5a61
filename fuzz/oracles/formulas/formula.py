"""What a formula is, and the pieces that formulas share."""

import ast
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kerasfuzz.corpus.data import Array

# Nearer than this to a threshold, or to zero, rounding and Keras's epsilon decide the result.
_MARGIN = 1e-3


@dataclass(frozen=True)
class Formula:
    """Lines of NumPy that leave a call's result in `expected`.

    They read arguments by name, as float64, and the mask that a tensor carries as `keras_mask`.
    A name that the API lacks is None. A formula says nothing of a call that gives an argument
    which it does not name, or that fails one of its `assert`s.
    """

    call: str
    # Runs before an object's first call, and sets its state.
    start: str = ""
    # For a metric: runs after the last call, and is what sets `expected`.
    result: str = ""

    @cached_property
    def names(self) -> set[str]:
        tree = ast.parse("\n".join([self.start, self.call, self.result]))
        return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def each(namespace: str, names: str, formula: Formula) -> dict[str, Formula]:
    return {f"keras.{namespace}.{name}": formula for name in names.split()}


# Functions of a formula. Its lines define those that they call. A parameter that names one, as
# `activation` does, can be called too.
FUNCTIONS = {
    "linear": "lambda x: x",
    "tanh": "np.tanh",
    "relu": "lambda x: np.maximum(x, 0)",
    "sigmoid": "lambda x: 1 / (1 + np.exp(-x))",
    "hard_sigmoid": "lambda x: np.clip(x / 6 + 0.5, 0, 1)",
    "silu": "lambda x: x / (1 + np.exp(-x))",
    "softplus": "lambda x: np.logaddexp(x, 0)",
    "log_softmax": "lambda x, axis: x - np.logaddexp.reduce(x, axis, keepdims=True)",
    "divide_no_nan": "lambda a, b: np.where(b, a / np.where(b, b, 1), 0)",
}


def is_clear_of(x: Array, thresholds: Array, margin: float = _MARGIN) -> bool:
    """For `assert`s: no element is near a threshold, unless it is on one that any float holds."""
    gaps = np.abs(np.subtract.outer(x, thresholds))
    is_exact = np.multiply(thresholds, 256) % 1 == 0
    return bool(((gaps > margin) | ((gaps == 0) & is_exact)).all())


def has_no_ties(x: Array, axis: int = -1) -> bool:
    """For `assert`s: the order along `axis` is beyond doubt."""
    return bool(np.diff(np.sort(x, axis), axis=axis).all())


def weights_of(values: str) -> str:
    """Return lines that set `weights`, one for each of `values`. Leading axes correspond."""
    return f"""
if sample_weight is None:
    weights = np.ones({values}.shape)
else:
    shape = (np.shape(sample_weight) + (1,) * {values}.ndim)[:{values}.ndim]
    if np.ndim(sample_weight) and sample_weight.shape != shape:
        sample_weight = sample_weight.reshape(shape)
    weights = np.broadcast_to(sample_weight, {values}.shape)
"""
