"""Scripts, and the Python form of values."""

import math
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from kerasfuzz.corpus.data import INTEGERS, Array, array, literals
from kerasfuzz.corpus.values import File, Function, Object, Tensor, Value

# Up to this many elements, the numbers themselves are easier to read than their formula.
_MAX_SPELT = 32
# The formulas of corpus/data.py as source: of the flat position `i`, and of the default data `x`.
_RESIDUE = "((31 * i + {}) % 797) ** 3 % 797"
_FILLS = {
    "negative": "-{x}",
    "signed": "np.round(np.where(i % 2, 3, -3) * {x}, 9)",
    "ties": "1 + i // 2 % 2",
    "some_zeros": "np.where(i % 2, {x}, 0)",
    "halves": "(i % 7 - 3) / 2",
    "large": "np.round(np.where(i % 3, 200, -200) * {x}, 9)",
    "huge": "np.round(np.where(i % 3, 60000, -60000) * {x}, 9)",
    "tiny": "np.round({x} / 1e6, 9)",
    "infinite": "np.choose(i % 3, [np.inf, {x}, -np.inf])",
    "nan": "np.where(i % 3, {x}, np.nan)",
}


class Statement(NamedTuple):
    """Some lines of Python. `stage` names what they do, and so where a failure happened."""

    stage: str
    code: str
    # The variable, if all that it does is to make a tensor that `jax.jit` takes as it is.
    defines: str = ""


@dataclass(frozen=True)
class Script:
    """Statements to run with `keras` and `np` imported, and the variables to report afterwards."""

    statements: tuple[Statement, ...]
    returns: tuple[str, ...] = ()
    # Whether JAX may run it inside one trace, which is many times cheaper than op by op.
    traceable: bool = True

    @property
    def text(self) -> str:
        return "\n".join(each.code for each in self.statements)

    def through(self, stage: str) -> "Script":
        """Return the script up to the last statement of `stage`."""
        ends = [index + 1 for index, each in enumerate(self.statements) if each.stage == stage]
        return replace(self, statements=self.statements[: max(ends, default=None)], returns=())

    def returning(self, *names: str) -> "Script":
        return replace(self, returns=names)

    def without(self, *stages: str) -> "Script":
        return replace(self, statements=tuple(s for s in self.statements if s.stage not in stages))


@dataclass(frozen=True)
class Code:
    """Something that the script already has, as an expression."""

    code: str


@dataclass(frozen=True)
class Named(Tensor):
    """A tensor that the script already has, as the expression `code`."""

    code: str = ""


def named(tensor: Tensor, code: str) -> Named:
    return Named(**{f.name: getattr(tensor, f.name) for f in fields(Tensor)}, code=code)


def literal(value: Any) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return {"nan": "np.nan", "inf": "np.inf", "-inf": "-np.inf"}[str(value)]
    if isinstance(value, complex) and not np.isfinite(value):
        return f"complex({literal(value.real)}, {literal(value.imag)})"
    if isinstance(value, str) and re.fullmatch(r"[ -!#-\[\]-~]*", value):
        return f'"{value}"'
    return ascii(value)


def array_literal(data: Array, dtype: str | None = None) -> str:
    suffix = f', "{dtype}"' if dtype else ""
    if data.dtype.kind not in "UOS" and data.size != 1:
        for name, constant in (("ones", 1), ("zeros", 0)):
            if data.tobytes() == np.full_like(data, constant).tobytes():  # -0.0 is not 0.0.
                return f"np.{name}({data.shape}{suffix})"
    words = [literal(value) for value in literals(data)]
    if dtype:
        words = [word.removesuffix(".0") if word != "-0.0" else word for word in words]
    for size in reversed(data.shape):
        words = [f"[{', '.join(words[i : i + size])}]" for i in range(0, len(words), size or 1)]
    return f"np.array({words[0] if words else '[]'}{suffix})"


def _converted(data: str, dtype: str) -> str:
    # Unless it is told the dtype, JAX narrows 64 bits even where they are allowed.
    told = f', "{dtype}"' if dtype == "float64" else ""
    # Only TensorFlow has string tensors.
    return data if dtype == "string" else f"keras.ops.convert_to_tensor({data}{told})"


def tensor_literal(tensor: Tensor) -> str:
    dtype = None if tensor.dtype == "string" else tensor.dtype
    return _converted(array_literal(array(tensor), dtype), tensor.dtype)


def _formulas(tensor: Tensor, x: str) -> list[str]:
    """Return expressions that, assigned to `x` in turn, give the flat data before its cast."""
    salt, dtype = zlib.crc32(tensor.place.encode()), tensor.dtype
    residue = _RESIDUE.format(salt % 797)
    if dtype == "string":
        return [f'np.array(["ant", "bee", "cat", "dog", "eel"])[(i + {salt % 5}) % 5]']
    steps = [f"(101 + {residue}) / 1000"]
    if dtype == "bool":
        steps = [f"1.0 * ((i + {salt % 2}) % 3 != 1)"]
    elif dtype in INTEGERS:
        steps = [residue, f"1 + ({x}[0] + np.cumsum(1 + {x} % 4)) % 5"]
    if fill := _FILLS.get(tensor.fill or ""):
        steps = [*steps, fill.format(x=x)] if "{x}" in fill else [fill]
    elif tensor.fill:
        steps = [f"np.{tensor.fill}(i.size)"]
    if fill and dtype in INTEGERS:
        low, high = max(np.iinfo(dtype).min, -(2**31)), min(np.iinfo(dtype).max, 2**31 - 1)
        steps.append(f"np.clip(np.nan_to_num({x}), {low}, {high})")
    if dtype == "complex64":
        steps.append(f"np.array(list(map(complex, {x}, {x}[::-1])))")
    return steps


def tensor_definition(tensor: Tensor, name: str) -> str:
    """Return the lines that make the variable `name`. Large data is written as its formula."""
    # Equal tensors can differ in their data: by their place, or by the sign of a zero.
    return _definition(tensor, name, (tensor.place, repr(tensor.values)))


@lru_cache(maxsize=512)  # Each oracle and each try of the minimizer writes the same ones again.
def _definition(tensor: Tensor, name: str, identity: object) -> str:
    is_constant = tensor.fill in ("zeros", "ones") and tensor.dtype not in ("string", "complex64")
    if tensor.values is not None or tensor.size <= _MAX_SPELT or is_constant:
        return f"{name} = {tensor_literal(tensor)}"
    cast = f'.astype("{tensor.dtype}")' if tensor.dtype != "string" else ""
    steps = [
        *_formulas(tensor, name),
        _converted(f"{name}.reshape({tensor.shape}){cast}", tensor.dtype),
    ]
    return "\n".join([f"i = np.arange({tensor.size})", *(f"{name} = {step}" for step in steps)])


def _symbolic_tensor(tensor: Tensor) -> str:
    dtype = "" if tensor.dtype == "float32" else f', "{tensor.dtype}"'
    code = f"keras.KerasTensor({tensor.symbolic_shape}{dtype})"
    return f"masked({code}, {_symbolic_tensor(tensor.keras_mask)})" if tensor.keras_mask else code


def expression(value: Value, symbolic: bool = False) -> str:
    def each(items: Iterable[Value]) -> str:
        return ", ".join(expression(item, symbolic) for item in items)

    match value:
        case Tensor() if symbolic:
            return _symbolic_tensor(value)
        case Tensor():
            code = value.code if isinstance(value, Named) else tensor_literal(value)
            return f"masked({code}, {expression(value.keras_mask)})" if value.keras_mask else code
        case Function(code) | Code(code):
            return code
        case File(name):
            return f"folder + {literal(f'/{name}')}"
        case Object(name, init):
            return f"{name}({', '.join(f'{k}={expression(v)}' for k, v in init.items())})"
        case tuple():
            return f"({each(value)}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{each(value)}]"
        case dict():
            items = (f"{literal(key)}: {expression(v, symbolic)}" for key, v in value.items())
            return f"{{{', '.join(items)}}}"
    return literal(value)


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    texts = list(map(str, words))
    return f" {conjunction} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def one_or_list(expressions: list[str]) -> str:
    return expressions[0] if len(expressions) == 1 else f"[{', '.join(expressions)}]"
