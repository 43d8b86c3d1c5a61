"""Turns what a script computed into NumPy arrays."""

import sys
from dataclasses import replace
from typing import Any

import keras
import numpy as np

from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.corpus.script import literal


def flatten(value: Any, path: str = "") -> list[tuple[str, Any]]:
    """Return each leaf of a nested result, after the subscripts that reach it."""
    if isinstance(value, dict):
        keys = sorted(value, key=str)
    elif isinstance(value, list | tuple):
        keys = list(range(len(value)))
    else:
        return [] if value is None else [(path, value)]
    return [leaf for key in keys for leaf in flatten(value[key], f"{path}[{literal(key)}]")]


def to_leaf(path: str, value: Any) -> Leaf:
    return replace(_leaf(value), path=path)


def _leaf(value: Any) -> Leaf:
    if isinstance(value, keras.KerasTensor):
        return Leaf(tuple(None if n is None else int(n) for n in value.shape), str(value.dtype))
    if not hasattr(value, "dtype"):  # A Python number takes its dtype from where it is used.
        data = np.asarray(value if isinstance(value, bool | int | float | complex) else str(value))
        return Leaf(data.shape, "string" if data.dtype.kind == "U" else "python", data)
    if hasattr(value, "to_tensor"):  # Ragged.
        value = value.to_tensor()
    elif hasattr(value, "dense_shape"):  # Sparse, or a gradient of gathered rows.
        is_slices = type(value).__name__ == "IndexedSlices"
        value = sys.modules["tensorflow"].convert_to_tensor(value) if is_slices else value
    is_numpy = isinstance(value, np.ndarray | np.generic)
    data = np.array(value if is_numpy else keras.ops.convert_to_numpy(value))
    if data.dtype.kind in "OSU":
        texts = [x.decode(errors="replace") if isinstance(x, bytes) else str(x) for x in data.flat]
        return Leaf(data.shape, "string", np.array(texts, str).reshape(data.shape))
    dtype = data.dtype.name if is_numpy else keras.backend.standardize_dtype(value.dtype)
    return Leaf(data.shape, dtype, data)
