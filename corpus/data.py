"""The data in a program's tensors. These formulas are part of the format: see the reference."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeAlias

import ml_dtypes  # noqa: F401  (teaches NumPy the name "bfloat16")
import numpy as np
from numpy.typing import NDArray

from kerasfuzz.corpus.values import Shape, Tensor

Array: TypeAlias = NDArray[Any]

FLOATS = ("float32", "float16", "bfloat16", "float64")
INTEGERS = ("int32", "int8", "int16", "int64", "uint8", "uint16", "uint32")
DTYPES = (*FLOATS, *INTEGERS, "bool", "complex64", "string")

# Cubing permutes the residues of this prime, so the first 797 elements of a tensor all differ.
_PRIME = 797
# With many more elements written out, a case would be too long to be read again.
MAX_SPELT_OUT = 2000

# Each fill maps the default data, and the flat position of each element, to its own data.
FILLS: dict[str, Callable[[Array, Array], Any]] = {
    "zeros": lambda base, i: 0 * base,
    "ones": lambda base, i: 0 * base + 1,
    "negative": lambda base, i: -base,
    "signed": lambda base, i: np.where(i % 2, 3, -3) * base,
    "ties": lambda base, i: 1 + (i // 2) % 2,
    "some_zeros": lambda base, i: np.where(i % 2, base, 0),
    "halves": lambda base, i: (i % 7 - 3) / 2,
    "large": lambda base, i: np.where(i % 3, 200, -200) * base,
    "huge": lambda base, i: np.where(i % 3, 60000, -60000) * base,
    "tiny": lambda base, i: base / 1e6,
    "infinite": lambda base, i: np.choose(i % 3, [np.inf, base, -np.inf]),
    "nan": lambda base, i: np.where(i % 3, base, np.nan),
}


def array(tensor: Tensor) -> Array:
    if tensor.values is not None:
        flat = np.array(tensor.values)
    else:
        fill = _remembered if tensor.size <= MAX_SPELT_OUT else _filled
        flat = fill(tensor.size, tensor.dtype, tensor.fill, tensor.place)
    return _cast(flat, tensor).reshape(tensor.shape)


def _cast(data: Array, like: Tensor) -> Array:
    with np.errstate(all="ignore"):
        return data.astype(str if like.dtype == "string" else like.dtype)


def _filled(size: int, dtype: str, fill: str | None, place: str) -> Array:
    i = np.arange(size)
    salt = zlib.crc32(place.encode())
    residue = ((31 * i + salt % _PRIME) % _PRIME) ** 3 % _PRIME
    if dtype == "string":
        return np.array(["ant", "bee", "cat", "dog", "eel"])[(i + salt) % 5]
    if dtype == "bool":
        base = ((i + salt % 2) % 3 != 1).astype(float)
    elif dtype in INTEGERS:
        base = 1.0 + (residue[:1] + np.cumsum(1 + residue % 4)) % 5
    else:
        base = (101 + residue) / 1000
    data = np.round(FILLS[fill](base, i), 9) if fill else base
    if dtype in INTEGERS:
        limits = np.iinfo(dtype)
        data = np.clip(np.nan_to_num(data), max(limits.min, -(2**31)), min(limits.max, 2**31 - 1))
    if dtype == "complex64":  # Multiplying by 1j would turn an infinity into NaN.
        return np.array(list(map(complex, data, data[::-1])))
    return np.asarray(data)


_remembered = lru_cache(maxsize=1024)(_filled)


def literals(data: Array) -> list[Any]:
    """Return `data` as flat Python scalars, each float in its shortest exact spelling."""
    if "float" in data.dtype.name:
        return [float(str(value)) for value in data.ravel()]
    return list(data.ravel().tolist())


def is_spellable(tensor: Tensor) -> bool:
    return tensor.dtype != "complex64" and tensor.size <= MAX_SPELT_OUT


def with_data(tensor: Tensor, data: Array) -> Tensor:
    """Return `tensor` with the shape and values of `data`. Complex data cannot be spelt out."""
    if tensor.dtype == "complex64":
        return replace(tensor, shape=data.shape, values=None)
    return replace(tensor, shape=data.shape, values=tuple(literals(_cast(data, tensor))), fill=None)


def filled(tensor: Tensor, fill: str | None) -> Tensor:
    """Return a float tensor with this fill, and any other as it is."""
    return replace(tensor, fill=fill, values=None) if tensor.is_float else tensor


def dtype_class(dtype: str) -> str:
    return "half" if "float16" in dtype else dtype.strip("u0123456789")


def narrowed(dtype: str) -> str:
    """Only TensorFlow keeps 64-bit types by default, so widths above 32 do not count."""
    return "complex64" if dtype.startswith("complex") else dtype.replace("64", "32")


def resized(tensor: Tensor, shape: Shape) -> Tensor:
    """Return `tensor` in another shape, keeping as much of its data and `static` as fits."""
    values, static = tensor.values, None
    if values is not None:
        data = np.array(values, dtype=object).reshape(tensor.shape)
        if len(shape) == tensor.rank:
            data = data[tuple(slice(size) for size in shape)] if shape else data
        values = tuple(np.resize(data, shape).ravel()) if data.size else None
    if tensor.static is not None and len(shape) == tensor.rank:
        static = tuple(
            None if old is None else new for old, new in zip(tensor.static, shape, strict=True)
        )
    return replace(tensor, shape=shape, values=values, static=static)
