"""Reads `--input`: a shape, or lists and dicts of shapes."""

import ast
import contextlib
import re
from dataclasses import dataclass, replace
from typing import Any

from kerasfuzz.corpus.data import DTYPES, INTEGERS
from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.validation import check_limits
from kerasfuzz.corpus.values import Shape, Tensor, Value
from kerasfuzz.corpus.yaml_form import parse_typed

_NAMED = re.compile(r"\s*(?:(?P<name>[\w./-]+)\s*=)?(?P<rest>.*)", re.DOTALL)
_SHAPE = re.compile(r"[(\[]?(?P<sizes>(?:None|\d+)(?:[,x]\d+)*),?[)\]]?(?::(?P<dtype>\w+))?")
# Stands for a batch size of None.
_SOME_BATCH = "2"
_EXPECTED = "expected a shape, batch first, as in 2,5,8 or 2,5:int32, or a list or a dict of those"


def tensor_of(shape: Shape, dtype: str) -> Tensor:
    tensor = Tensor(shape, dtype)
    if dtype in INTEGERS:  # They may be indices or labels, and only these two are surely valid.
        tensor = replace(tensor, values=tuple(i % 3 % 2 for i in range(tensor.size)))
    return tensor


def _tensor(match: re.Match[str]) -> Tensor:
    shape = tuple(map(int, re.split("[,x]", match["sizes"].replace("None", _SOME_BATCH))))
    dtype = match["dtype"] or "float32"
    dtype = {"int": "int32", "float": "float32"}.get(dtype, dtype)
    if dtype not in DTYPES:
        hint = did_you_mean(dtype, DTYPES) or f"; one of {', '.join(DTYPES)}"
        raise InputError(f"unknown dtype{hint}")
    if 0 in shape:
        raise InputError("sizes start at 1")
    try:
        check_limits(Program((Step("value", "x", {"value": Tensor(shape, dtype)}),)))
    except InputError:
        raise InputError("too large; small ones show faults too") from None
    return tensor_of(shape, dtype)


def _structure(data: Any) -> Value:
    if match := _SHAPE.fullmatch(str(data).replace(" ", "")):
        return _tensor(match)
    if data and isinstance(data, dict):
        return {str(key): _structure(each) for key, each in data.items()}
    if data and isinstance(data, list | tuple):
        return list(map(_structure, data))
    raise InputError(_EXPECTED)


def _data(text: str) -> Any:
    """Read a Python literal, or else YAML, in which keys need no quotes."""
    if not text.startswith(("{", "[", "(")) or _SHAPE.fullmatch(text.replace(" ", "")):
        return text
    with contextlib.suppress(ValueError, SyntaxError):
        return ast.literal_eval(text)
    return parse_typed(text)


@dataclass(frozen=True)
class Input:
    # The parameter or the key that it is for, or "" for the next parameter.
    name: str
    value: Value

    @classmethod
    def parse(cls, text: str) -> "Input":
        match = _NAMED.fullmatch(text)
        assert match
        try:
            return cls(match["name"] or "", _structure(_data(match["rest"].strip())))
        except InputError as error:
            raise InputError(f"--input {text}: {error}") from None
