"""Converts a case to and from plain data, checking its structure on the way in."""

import hashlib
import json
import re
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from corpus.case import SECTIONS, Address, Arguments, Case, Function, Object, Tensor, Value, dotted
from corpus.data import DTYPES, FILLS, INTEGERS
from corpus.errors import InputError, did_you_mean

FORMAT = 1

_TENSOR_KEYS = ("tensor", "dtype", "values", "fill", "static", "keras_mask")
_VALUE_KEYS = ("tensor", "tuple", "dict", "function", "object")
_TYPED_TUPLE = re.compile(r"\((\s*(-?\d+|None|null)\s*,)*(\s*(-?\d+|None|null))?\s*\)")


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
            data = {
                "tensor": list(value.shape),
                "dtype": None if value.dtype == "float32" else value.dtype,
                "values": None if value.values is None else list(value.values),
                "fill": value.fill,
                "static": None if value.static is None else list(value.static),
                "keras_mask": value_to_data(value.keras_mask),
            }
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


def refuse(address: Address, cause: str) -> NoReturn:
    raise InputError(f"{dotted(address)}: {cause}" if address else cause)


def from_data(data: Any) -> Case:
    if not isinstance(data, dict):
        refuse((), "a case is a mapping with the keys format, target and call")
    _check_keys(data, ("format", "target", *SECTIONS), ())
    if (version := data.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        refuse(("format",), f"this kerasfuzz reads format {FORMAT}, not {version!r}")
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
    if isinstance(data, str) and _TYPED_TUPLE.fullmatch(data):
        data = value_from_data(data, address)
    elif isinstance(data, dict) and list(data) == ["tuple"]:
        return _list(data["tuple"], address)
    if not isinstance(data, list | tuple):
        refuse(address, f"expected a list, not {data!r:.40}")
    return list(data)


def _arguments(data: Any, address: Address) -> Arguments:
    if data is None:
        return {}
    if not isinstance(data, dict) or not all(isinstance(name, str) for name in data):
        refuse(address, "expected a mapping from names to values")
    return {name: value_from_data(value, (*address, name)) for name, value in data.items()}


def value_from_data(data: Any, address: Address) -> Value:
    if isinstance(data, str) and _TYPED_TUPLE.fullmatch(data):
        items = re.findall(r"-?\d+|None|null", data)
        return tuple(None if item.isalpha() else int(item) for item in items)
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


def _tensor(data: dict[str, Any], address: Address) -> Tensor:
    _check_keys(data, _TENSOR_KEYS, address)
    shape = _list(data["tensor"], (*address, "tensor"))
    if not all(type(size) is int and size >= 0 for size in shape):
        refuse((*address, "tensor"), "sizes are whole numbers from 0; unknown ones go in `static`")
    tensor = Tensor(tuple(shape), data.get("dtype") or "float32", fill=data.get("fill"))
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
    values = _flattened(data) if isinstance(data, list) else [data]
    if tensor.fill:
        refuse(address, "give values or fill, not both")
    if len(values) != tensor.size:
        refuse(address, f"shape {list(tensor.shape)} needs {tensor.size} values, not {len(values)}")
    for value in values:
        if not _fits(value, tensor.dtype):
            refuse(address, f"{value!r:.40} is not a {tensor.dtype} value")
    return tuple(values)


def _flattened(nested: list[Any]) -> list[Any]:
    return [x for item in nested for x in (_flattened(item) if isinstance(item, list) else [item])]


def _fits(value: Any, dtype: str) -> bool:
    if dtype == "string" or not isinstance(value, int | float):
        return dtype == "string" and isinstance(value, str)
    if dtype in INTEGERS:
        return bool(np.iinfo(dtype).min <= value <= np.iinfo(dtype).max and value == int(value))
    return value in (0, 1) if dtype == "bool" else isinstance(value, float) or abs(value) < 2**63
