"""Turns what a call was really given into the values of a program."""

import dataclasses
import inspect
import os
import re
import sys
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import keras
import numpy as np
from keras.src.backend import common

from kerasfuzz.corpus.api import Api, Parameter
from kerasfuzz.corpus.data import DTYPES, MAX_SPELT_OUT, Array, literals
from kerasfuzz.corpus.validation import FILE_PARAMETERS, by_name
from kerasfuzz.corpus.values import Arguments, File, Function, Object, Tensor, Value
from kerasfuzz.fuzz.executor import tape
from kerasfuzz.fuzz.executor.user_code import is_a_test, is_public, nearest_first
from kerasfuzz.fuzz.executor.worker.signatures import describe, keras_members, names_by_member
from kerasfuzz.fuzz.targets.methods import is_nameable

T = TypeVar("T")

KERAS_NAMES = names_by_member(each for each in keras_members() if is_nameable(each[0]))
# These change no result, or the tensors of a call say as much.
_IDLE = ("name", "verbose", "input_shape", "batch_input_shape")
_FOR_AN_UNKNOWN_SIZE = 2


class Inexpressible(Exception):
    """No case can hold it. The message says what it is."""


class ByIdentity(dict[int, T]):
    """Notes on objects, which neither touch them nor keep them alive."""

    def note(self, instance: Any, value: T) -> T:
        weakref.finalize(instance, self.pop, id(instance), None).atexit = False
        self[id(instance)] = value
        return value


# How each object was made, or why no case can say so.
made: ByIdentity[Object | str] = ByIdentity()
_apis: dict[Any, Api] = {}


def _users_names(member: Any) -> list[str]:
    """Return the names that `--import` of its package gives it."""
    home, name = member.__module__, member.__name__
    if home == "__main__" and tape.UNDER_EXAMINATION in os.environ:
        return [f"{tape.SCRIPT_MODULE}.{name}"]
    if home == "__main__":
        return [f"{Path(getattr(sys.modules[home], '__file__', 'main')).stem}.{name}"]
    package = home.partition(".")[0]
    parts = [each for each in list(sys.modules) if each.partition(".")[0] == package]
    offering = [each for each in parts if vars(sys.modules[each]).get(name) is member]
    public = sorted(filter(is_public, offering), key=nearest_first)
    return [f"{module}.{name}" for module in dict.fromkeys([*public, home])]


def api_of(member: Any) -> Api:
    if member not in _apis:
        _apis[member] = _described(member)
    return _apis[member]


def _described(member: Any) -> Api:
    if member in KERAS_NAMES:
        return describe(member, KERAS_NAMES[member])
    if "<" in member.__qualname__:
        raise Inexpressible("a lambda" if member.__name__ == "<lambda>" else "local code")
    if is_a_test(member.__module__):
        raise Inexpressible("code of a test's own")
    if member.__module__.partition(".")[0] == "keras" or member.__name__.startswith("_"):
        raise Inexpressible("a part of Keras that has no public name")
    tape.write(api := describe(member, _users_names(member)))
    return api


def object_of(instance: Any) -> Object:
    if type(instance) in KERAS_NAMES and type(instance).__init__ is object.__init__:
        return Object(api_of(type(instance)).name)  # It has no constructor to be seen in.
    if dataclasses.is_dataclass(instance) and not isinstance(instance, type):
        fields = (each.name for each in dataclasses.fields(instance) if each.init)
        init = {name: value_of(getattr(instance, name)) for name in fields}
        return Object(api_of(type(instance)).name, init)
    found = made.get(id(instance), f"an object of type {type(instance).__name__}")
    if isinstance(found, str):
        raise Inexpressible(found)
    is_frozen = isinstance(instance, keras.Layer) and not instance.trainable
    return Object(found.name, found.init | {"trainable": False}) if is_frozen else found


def mask_of(x: Any) -> Any:
    """Keras 3.5 has only the attribute."""
    store = getattr(common, "masking", None)
    return store.get_keras_mask(x) if store else getattr(x, "_keras_mask", None)


def _data(x: Any) -> Array | None:
    """Return None for a tensor that is symbolic, or being traced."""
    try:
        return np.asarray(x if isinstance(x, np.ndarray) else keras.ops.convert_to_numpy(x))
    except Exception:
        return None


def _tensor(x: Any) -> Tensor:
    form = type(x).__name__ + str(getattr(x, "layout", ""))
    if re.search("(?i)sparse|ragged|slices|bcoo|csr|coo_", form) or getattr(x, "sparse", False):
        raise Inexpressible("a sparse or ragged tensor")
    is_text = getattr(x.dtype, "kind", "") in ("U", "S", "O")
    if (dtype := "string" if is_text else keras.backend.standardize_dtype(x.dtype)) not in DTYPES:
        raise Inexpressible(f"a tensor of {dtype}")
    static = tuple(size if isinstance(size, int) else None for size in x.shape)
    shape = tuple(_FOR_AN_UNKNOWN_SIZE if size is None else size for size in static)
    data = None if dtype in ("string", "complex64") else _data(x)
    values = None if data is None else tuple(literals(data.flat[:MAX_SPELT_OUT]))
    mask = None if (carried := mask_of(x)) is None else _tensor(carried)
    return Tensor(shape, dtype, values or None, None, static if None in static else None, mask)


def value_of(x: Any) -> Value:
    if x is None or type(x) in (bool, int, float, str):
        return x
    if isinstance(x, np.generic):
        return value_of(x.item())
    if isinstance(x, keras.DTypePolicy):
        return x.name
    is_a_type = inspect.isclass(x) and issubclass(x, np.generic | int | float)
    if is_a_type or isinstance(x, np.dtype) or type(x).__name__ in ("DType", "dtype"):
        return keras.backend.standardize_dtype(x)
    if inspect.isfunction(x):
        return Function(api_of(x).name)
    if isinstance(x, Mapping):
        if not all(isinstance(key, str) for key in x):
            raise Inexpressible("a dict whose keys are not text")
        return {key: value_of(each) for key, each in x.items()}
    if isinstance(x, Sequence) or type(x).__name__ == "TensorShape":
        if len(x) > MAX_SPELT_OUT:
            raise Inexpressible(f"a list of more than {MAX_SPELT_OUT} items")
        return (list if isinstance(x, list) else tuple)(map(value_of, x))
    if hasattr(x, "to_numpy"):  # Of pandas.
        return _tensor(x.to_numpy())
    is_tensor = hasattr(x, "shape") and hasattr(x, "dtype") and not inspect.isclass(x)
    return _tensor(x) if is_tensor else object_of(x)


def as_data(x: Any) -> Any:
    """Return nested lists of numbers or text as the array that Keras would take them for."""
    leaves = keras.tree.flatten(x) if isinstance(x, list) else []
    if not leaves or not all(type(leaf) in (bool, int, float, str) for leaf in leaves):
        return x
    try:
        data = np.array(x)
    except ValueError:  # They are ragged.
        return x
    return data.astype(data.dtype.name.replace("64", "32")) if data.dtype.kind in "if" else data


def file_of(path: Any) -> File:
    """Of a path, only the ending means anything to Keras."""
    name = Path(os.fsdecode(path)).name
    return File("model" + "".join(re.findall(r"(?a)(?:\.weights)?\.\w{1,10}$", name)))


def argument(name: str, x: Any) -> Value:
    try:
        return file_of(x) if name in FILE_PARAMETERS else value_of(x)
    except Inexpressible as obstacle:
        raise Inexpressible(f"`{name}` holds {obstacle}") from None


def named(parameters: tuple[Parameter, ...], args: Sequence[Any], kwargs: Arguments) -> Arguments:
    """Return what was given by name, less what changes nothing."""
    defaults = {p.name: p.default for p in parameters if not p.required}
    given = by_name({str(at): x for at, x in enumerate(args)} | kwargs, parameters)

    def is_default(name: str, x: Any) -> bool:
        is_scalar = x is None or type(x) in (bool, int, float, str)
        return is_scalar and repr(defaults.get(name, ...)) == repr(x)

    required = {p.name for p in parameters if p.required}
    idle = set(_IDLE) - required
    return {name: x for name, x in given.items() if name not in idle and not is_default(name, x)}


def training_mode() -> bool | None:
    """A layer takes its mode from the model that calls it."""
    context = common.global_state.get_global_attribute("current_call_ctx")
    return mode if isinstance(mode := getattr(context, "training", None), bool) else None


def settings() -> Arguments:
    # Asking Keras for the policy would fix it.
    policy = common.global_state.get_global_attribute("dtype_policy")
    floatx = keras.config.floatx()
    current_and_usual = {
        "floatx": (floatx, "float32"),
        "image_data_format": (keras.config.image_data_format(), "channels_last"),
        "dtype_policy": (policy.name if policy else floatx, floatx),
    }
    return {name: now for name, (now, usual) in current_and_usual.items() if now != usual}
