"""Converts a case to and from plain data, checking its structure on the way in."""

import hashlib
import json
import re
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from corpus.data import DTYPES, FILLS, INTEGERS
from corpus.errors import InputError, did_you_mean
from corpus.values import (
    SECTIONS,
    Address,
    Arguments,
    Case,
    Function,
    Object,
    Tensor,
    Value,
    dotted,
)

FORMAT = 1
MAX_RANK = 8

_TENSOR_KEYS = ("tensor", "dtype", "values", "fill", "static", "keras_mask")
_VALUE_KEYS = ("tensor", "tuple", "dict", "function", "object")
# JSON can hold a shape written (2, 3) only as text.
_QUOTED_SHAPE = re.compile(r"\(((\d{1,9}|None) *+(, *+|(?=\))))*+\)")
# No backend has a wider integer.
_MAX_INTEGER = 2**64


def to_data(case: Case) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT, "target": case.target}
    for name in SECTIONS:
        section = getattr(case, name)
        if name == "then" and section:
            data[name] = [_arguments_to_data(call) for call in section]
        elif name == "chain" and section:
            data[name] = value_to_data(section)
        elif section or name == "call":
            data[name] = _arguments_to_data(section)
    return data


def _arguments_to_data(arguments: Arguments) -> dict[str, Any]:
    return {name: value_to_data(value) for name, value in arguments.items()}


def value_to_data(value: Value) -> Any:
    match value:
        case Tensor():
            data: dict[str, Any] = {
                "tensor": list(value.shape),
                "dtype": None if value.dtype == "float32" else value.dtype,
                "values": None if value.values is None else list(value.values),
                "fill": value.fill,
                "static": None if value.static is None else list(value.static),
            }
            if mask := value.keras_mask:  # Here a missing dtype would be read as bool.
                data["keras_mask"] = {"tensor": None, "dtype": mask.dtype} | value_to_data(mask)
            return {key: item for key, item in data.items() if item is not None}
        case Function(name):
            return {"function": name}
        case Object(name, init):
            return {"object": name, "init": _arguments_to_data(init)} if init else {"object": name}
        case tuple():
            return {"tuple": [value_to_data(item) for item in value]}
        case list():
            return [value_to_data(item) for item in value]
        case dict():
            return {"dict": _arguments_to_data(value)}
    return value


def canonical(case: Case) -> str:
    """Return text that is equal just for equal cases. Unlike `==`, it tells 1 from True."""
    return json.dumps(to_data(case), sort_keys=True)


def digest(case: Case) -> str:
    return hashlib.sha256(canonical(case).encode()).hexdigest()[:16]


def key_of(address: Address) -> str:
    """Return an address for a message, on one line whatever the user's keys hold."""
    keys = (str(key)[:60] for key in address)
    return dotted(tuple(key if key.isprintable() else ascii(key) for key in keys))


def refuse(address: Address, cause: str) -> NoReturn:
    raise InputError(f"{key_of(address)}: {cause}" if address else cause)


def from_data(data: Any) -> Case:
    if not isinstance(data, dict):
        refuse((), "a case is a mapping with the keys format, target and call")
    _check_keys(data, ("format", "target", *SECTIONS), ())
    if (version := data.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        refuse(("format",), f"this kerasfuzz reads format {FORMAT}, not {version!r:.40}")
    if not isinstance(data.get("target"), str):
        refuse(("target",), "expected a name, such as keras.layers.Dense")
    if "call" not in data:
        refuse(("call",), "missing; it holds the arguments of the call")
    sections: dict[str, Any] = {
        name: _arguments(data.get(name), (name,))
        for name in SECTIONS
        if name not in ("then", "chain")
    }
    calls = _list(data.get("then") or [], ("then",))
    chain = value_from_data(_list(data.get("chain") or [], ("chain",)), ("chain",))
    if not all(isinstance(link, Object) for link in chain):
        refuse(("chain",), "expected layers, each written {object: NAME, init: {...}}")
    then = [_arguments(call, ("then", index)) for index, call in enumerate(calls)]
    return Case(data["target"].strip(), then=then, chain=chain, **sections)


def _check_keys(data: dict[Any, Any], known: tuple[str, ...], address: Address) -> None:
    for key in data:
        if key not in known:
            refuse((*address, str(key)), f"unknown key{did_you_mean(str(key), known)}")


def _list(data: Any, address: Address) -> list[Any]:
    if isinstance(data, str) and _QUOTED_SHAPE.fullmatch(data):
        return [None if size == "None" else int(size) for size in re.findall(r"\w+", data)]
    if isinstance(data, dict) and list(data) == ["tuple"]:
        return _list(data["tuple"], address)
    if not isinstance(data, list):
        refuse(address, f"expected a list, not {data!r:.40}")
    return data


def _arguments(data: Any, address: Address) -> Arguments:
    if data is None:
        return {}
    if not isinstance(data, dict) or not all(isinstance(name, str) for name in data):
        refuse(address, "expected a mapping from names to values")
    return {name: value_from_data(value, (*address, name)) for name, value in data.items()}


def value_from_data(data: Any, address: Address) -> Value:
    if isinstance(data, int) and abs(data) >= _MAX_INTEGER:
        refuse(address, "this whole number does not fit in 64 bits")
    if data is None or isinstance(data, bool | int | float | str):
        return data
    if isinstance(data, list):
        return [value_from_data(item, (*address, index)) for index, item in enumerate(data)]
    forms = [key for key in _VALUE_KEYS if isinstance(data, dict) and key in data]
    if len(forms) != 1:
        hint = did_you_mean(str(next(iter(data), "")), _VALUE_KEYS) if not forms else ""
        refuse(address, f"a mapping needs exactly one of the keys {', '.join(_VALUE_KEYS)}{hint}")
    form = forms[0]
    if form == "tensor":
        return _tensor(data, address)
    _check_keys(data, (form, "init") if form == "object" else (form,), address)
    if form == "tuple":
        return tuple(value_from_data(_list(data[form], address), address))
    if form == "dict":
        return _arguments(data[form], address)
    if not isinstance(data[form], str):
        refuse((*address, form), "expected a name")
    if form == "function":
        return Function(data[form])
    return Object(data[form], _arguments(data.get("init"), address))


def check_rank(rank: int, address: Address) -> None:
    if rank > MAX_RANK:
        refuse(address, f"rank {rank} is over the limit of {MAX_RANK}")


def _tensor(data: dict[str, Any], address: Address) -> Tensor:
    _check_keys(data, _TENSOR_KEYS, address)
    shape = _list(data["tensor"], (*address, "tensor"))
    check_rank(len(shape), address)
    for size in shape:
        if type(size) is not int or not 0 <= size < _MAX_INTEGER:
            hint = "; unknown sizes go in `static`" if size in (None, -1) else ""
            refuse((*address, "tensor"), f"a size is a whole number from 0, not {size!r:.40}{hint}")
    dtype = "float32" if data.get("dtype") is None else data["dtype"]
    tensor = Tensor(tuple(shape), dtype, fill=data.get("fill"))
    for key, value, known in (("dtype", tensor.dtype, DTYPES), ("fill", tensor.fill, tuple(FILLS))):
        if value is not None and value not in known:
            hint = did_you_mean(str(value), known) or f"; one of {', '.join(known)}"
            refuse((*address, key), f"unknown {key} {value!r:.40}{hint}")
    if data.get("values") is not None:
        tensor = replace(tensor, values=_values(data["values"], tensor, (*address, "values")))
    if data.get("static") is not None:
        static = _list(data["static"], (*address, "static"))
        if len(static) != len(shape) or any(
            a not in (None, b) for a, b in zip(static, shape, strict=True)
        ):
            refuse((*address, "static"), f"must be {shape} with null for some sizes")
        known_sizes = (None if a is None else b for a, b in zip(static, shape, strict=True))
        tensor = replace(tensor, static=tuple(known_sizes))
    if (mask := data.get("keras_mask")) is not None:
        tensor = replace(tensor, keras_mask=_mask(mask, shape, (*address, "keras_mask")))
    return tensor


def _mask(data: Any, shape: list[int], address: Address) -> Tensor:
    if isinstance(data, list):
        data = {"tensor": shape[:-1], "values": data}
    if not isinstance(data, dict) or "tensor" not in data or "keras_mask" in data:
        refuse(address, "expected {tensor: SHAPE} or a list of true and false")
    return _tensor({"dtype": "bool", **data}, address)


def _values(data: Any, tensor: Tensor, address: Address) -> tuple[Any, ...]:
    values = _flattened(data)
    if tensor.fill:
        refuse(address, "give values or fill, not both")
    if len(values) != tensor.size:
        refuse(address, f"shape {list(tensor.shape)} needs {tensor.size} values, not {len(values)}")
    for value in values:
        if not _fits(value, tensor.dtype):
            hint = (
                "; write .inf or .nan"
                if str(value).lower().endswith(("inf", "nan")) and tensor.is_float
                else ""
            )
            refuse(address, f"{value!r:.40} is not a value of dtype {tensor.dtype}{hint}")
    return tuple(values)


def _flattened(data: Any) -> list[Any]:
    if isinstance(data, dict) and list(data) == ["tuple"]:
        data = data["tuple"]
    return [x for item in data for x in _flattened(item)] if isinstance(data, list) else [data]


def _fits(value: Any, dtype: str) -> bool:
    if dtype == "string" or not isinstance(value, int | float):
        return dtype == "string" and isinstance(value, str)
    if dtype in INTEGERS:
        return bool(np.iinfo(dtype).min <= value <= np.iinfo(dtype).max and value == int(value))
    return value in (0, 1) if dtype == "bool" else isinstance(value, float) or abs(value) < 2**63
