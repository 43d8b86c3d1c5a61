"""Scripts, and the Python form of values."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from corpus.data import Array, array, literals
from corpus.values import File, Function, Object, Tensor, Value


@dataclass(frozen=True)
class Statement:
    """Some lines of Python. `stage` names what they do, and so where a failure happened."""

    stage: str
    code: str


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
            if (data == constant).all():
                return f"np.{name}({data.shape}{suffix})"
    words = [literal(value) for value in literals(data)]
    if dtype:
        words = [word.removesuffix(".0") if word != "-0.0" else word for word in words]
    for size in reversed(data.shape):
        words = [f"[{', '.join(words[i : i + size])}]" for i in range(0, len(words), size or 1)]
    return f"np.array({words[0] if words else '[]'}{suffix})"


def tensor_literal(tensor: Tensor) -> str:
    if tensor.dtype == "string":  # Only TensorFlow has string tensors.
        return array_literal(array(tensor))
    return f"keras.ops.convert_to_tensor({array_literal(array(tensor), tensor.dtype)})"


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


def one_or_list(expressions: list[str]) -> str:
    return expressions[0] if len(expressions) == 1 else f"[{', '.join(expressions)}]"
