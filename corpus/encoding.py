"""Converts values to and from plain data, checking their structure on the way in."""

import re
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from kerasfuzz.corpus.data import DTYPES, FILLS, INTEGERS, array, is_spellable, with_data
from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.values import (
    Address,
    Arguments,
    File,
    Function,
    Object,
    Ref,
    Tensor,
    Value,
    dotted,
)

MAX_RANK = 8
MAX_STEPS = 64

_TENSOR_KEYS = ("tensor", "dtype", "values", "fill", "static", "keras_mask", "place")
_VALUE_KEYS = ("tensor", "tuple", "dict", "function", "object", "ref", "file")
# JSON can hold a shape written (2, 3) only as text.
_QUOTED_SHAPE = re.compile(r"\(((\d{1,9}|None) *+(, *+|(?=\))))*+\)")
# No backend has a wider integer.
_MAX_INTEGER = 2**64


def arguments_to_data(arguments: Arguments, place: Address | None) -> dict[str, Any]:
    return {name: value_to_data(x, place and (*place, name)) for name, x in arguments.items()}


def value_to_data(value: Value, place: Address | None) -> Any:
    """A tensor from another place keeps its data, unless `place` is None."""
    match value:
        case Tensor():
            return _tensor_to_data(value, place)
        case Function(name):
            return {"function": name}
        case Object(name, init):
            return {"object": name} | ({"init": arguments_to_data(init, place)} if init else {})
        case Ref(name, path):
            return {"ref": dotted((name, *path))}
        case File(name):
            return {"file": name}
        case tuple():
            return {"tuple": value_to_data(list(value), place)}
        case list():
            return [value_to_data(x, place and (*place, i)) for i, x in enumerate(value)]
        case dict():
            return {"dict": arguments_to_data(value, place)}
    return value


def _tensor_to_data(tensor: Tensor, place: Address | None) -> dict[str, Any]:
    is_constant = tensor.fill in ("zeros", "ones") and tensor.dtype != "string"
    has_moved = place and tensor.place != dotted(place) and not is_constant
    if has_moved and tensor.values is None and is_spellable(tensor):
        tensor = with_data(tensor, array(tensor))
    data: dict[str, Any] = {
        "tensor": list(tensor.shape),
        "dtype": None if tensor.dtype == "float32" else tensor.dtype,
        "values": None if tensor.values is None else list(tensor.values),
        "fill": tensor.fill,
        "static": None if tensor.static is None else list(tensor.static),
        "place": tensor.place if has_moved and tensor.values is None else None,
    }
    if mask := tensor.keras_mask:  # Here a missing dtype would be read as bool.
        inner = _tensor_to_data(mask, place and (*place, "keras_mask"))
        data["keras_mask"] = {"tensor": None, "dtype": mask.dtype} | inner
    return {key: item for key, item in data.items() if item is not None}


def key_of(address: Address) -> str:
    """Return an address for a message, on one line whatever the user's keys hold."""
    keys = (str(key)[:60] for key in address)
    return dotted(tuple(key if key.isprintable() else ascii(key) for key in keys))


def refuse(address: Address, cause: str) -> NoReturn:
    raise InputError(f"{key_of(address)}: {cause}" if address else cause)


def check_keys(data: dict[Any, Any], known: tuple[str, ...], address: Address) -> None:
    for key in data:
        if key not in known:
            refuse((*address, str(key)), f"unknown key{did_you_mean(str(key), known)}")


def list_from_data(data: Any, address: Address) -> list[Any]:
    if isinstance(data, str) and _QUOTED_SHAPE.fullmatch(data):
        return [None if size == "None" else int(size) for size in re.findall(r"\w+", data)]
    if isinstance(data, dict) and list(data) == ["tuple"]:
        return list_from_data(data["tuple"], address)
    if not isinstance(data, list):
        refuse(address, f"expected a list, not {data!r:.40}")
    return data


def arguments_from_data(data: Any, address: Address) -> Arguments:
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
    check_keys(data, (form, "init") if form == "object" else (form,), address)
    if form == "tuple":
        return tuple(value_from_data(list_from_data(data[form], address), address))
    if form == "dict":
        return arguments_from_data(data[form], address)
    if not isinstance(data[form], str):
        refuse((*address, form), "expected a name")
    if form == "function":
        return Function(data[form])
    if form == "ref":
        name, *keys = data[form].split(".")
        return Ref(name, tuple(int(x) if re.fullmatch("[0-9]{1,9}", x) else x for x in keys))
    if form == "file":
        if not re.fullmatch(r"\w[\w.-]{0,60}", data[form], re.ASCII):
            refuse(address, "expected a bare name such as model.keras, with no folder")
        return File(data[form])
    return Object(data[form], arguments_from_data(data.get("init"), address))


def check_rank(rank: int, address: Address) -> None:
    if rank > MAX_RANK:
        refuse(address, f"rank {rank} is over the limit of {MAX_RANK}")


def check_length(steps: int, address: Address) -> None:
    if steps > MAX_STEPS:
        refuse(address, f"longer than the limit of {MAX_STEPS} steps")


def _tensor(data: dict[str, Any], address: Address) -> Tensor:
    check_keys(data, _TENSOR_KEYS, address)
    shape = list_from_data(data["tensor"], (*address, "tensor"))
    check_rank(len(shape), address)
    for size in shape:
        if type(size) is not int or not 0 <= size < _MAX_INTEGER:
            hint = "; unknown sizes go in `static`" if size in (None, -1) else ""
            refuse((*address, "tensor"), f"a size is a whole number from 0, not {size!r:.40}{hint}")
    dtype = "float32" if data.get("dtype") is None else data["dtype"]
    tensor = Tensor(tuple(shape), dtype, fill=data.get("fill"), place=str(data.get("place") or ""))
    for key, value, known in (("dtype", tensor.dtype, DTYPES), ("fill", tensor.fill, tuple(FILLS))):
        if value is not None and value not in known:
            hint = did_you_mean(str(value), known) or f"; one of {', '.join(known)}"
            refuse((*address, key), f"unknown {key} {value!r:.40}{hint}")
    if data.get("values") is not None:
        tensor = replace(tensor, values=_values(data["values"], tensor, (*address, "values")))
    if data.get("static") is not None:
        static = list_from_data(data["static"], (*address, "static"))
        known_sizes = tuple(None if a is None else b for a, b in zip(static, shape, strict=False))
        if len(static) != len(shape) or tuple(static) != known_sizes:
            refuse((*address, "static"), f"must be {shape} with null for some sizes")
        tensor = replace(tensor, static=known_sizes)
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
    nested = np.array(_with_lists(data), dtype=object)  # Of uneven rows, it keeps lists.
    values = tuple(nested.ravel())
    is_uneven = any(isinstance(value, list) for value in values)
    if tensor.fill:
        refuse(address, "give values or fill, not both")
    if is_uneven or (nested.ndim > 1 and nested.shape != tensor.shape):
        found = "unevenly" if is_uneven else f"as {list(nested.shape)}"
        refuse(address, f"nested {found}, but the shape is {list(tensor.shape)}")
    if len(values) != tensor.size:
        refuse(address, f"shape {list(tensor.shape)} needs {tensor.size} values, not {len(values)}")
    for value in values:
        if not _fits(value, tensor.dtype):
            is_special = tensor.is_float and str(value).lower().endswith(("inf", "nan"))
            hint = "; write .inf or .nan" if is_special else ""
            refuse(address, f"{value!r:.40} is not a value of dtype {tensor.dtype}{hint}")
    return values


def _with_lists(data: Any) -> Any:
    if isinstance(data, dict) and list(data) == ["tuple"]:
        data = data["tuple"]
    return list(map(_with_lists, data)) if isinstance(data, list) else data


def _fits(value: Any, dtype: str) -> bool:
    if dtype == "string" or not isinstance(value, int | float):
        return dtype == "string" and isinstance(value, str)
    if dtype in INTEGERS:
        return bool(np.iinfo(dtype).min <= value <= np.iinfo(dtype).max and value == int(value))
    return value in (0, 1) if dtype == "bool" else isinstance(value, float) or abs(value) < 2**63
