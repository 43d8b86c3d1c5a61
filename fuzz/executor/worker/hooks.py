"""Our few patches to Keras: noticing randomness, skipping initializers, resetting global state."""

import contextlib
import functools
import inspect
import operator
import random
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

import keras
import numpy as np

from kerasfuzz.fuzz.executor.worker.private import Private


@dataclass
class Watch:
    drew_random_numbers: bool = False
    has_weights: bool = False
    # True while weights are made that the script will overwrite.
    weights_are_temporary: bool = False
    skips_initializers: bool = False
    # By id: each temporary weight that has not been overwritten yet, with its initializer.
    unset: dict[int, tuple[Any, Any]] = field(default_factory=dict)


watch = Watch()
_defaults: dict[str, Any] = {}


def install() -> None:
    _watch_randomness()
    if Private.INITIALIZE.find():
        _watch_initializers()
    else:
        _watch_constructor()
    _watch_assignments()
    keras.config.disable_traceback_filtering()
    if keras.backend.backend() == "torch":
        _watch_torch_dropout()
    if keras.backend.backend() == "tensorflow":
        sys.modules["tensorflow"].debugging.disable_traceback_filtering()
    if state := Private.GLOBAL_STATE.find():
        _defaults["state"] = dict(vars(state))
    _defaults["epsilon"] = keras.config.epsilon()
    _defaults["x64_mode"] = getattr(keras.config, "x64_mode", lambda: None)()


def _namespaces() -> list[dict[str, Any]]:
    return [vars(x) for name, x in list(sys.modules.items()) if re.match(r"keras(\.|_|$)", name)]


def _drawing(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def watched(*arguments: Any, **options: Any) -> Any:
        watch.drew_random_numbers = True
        return function(*arguments, **options)

    return watched


def _is_a_random_op(member: Any) -> bool:
    """Each backend has its own function of the same name as each in `keras.random`."""
    has_same_name = type(member) is FunctionType and member.__name__ in vars(keras.random)
    return has_same_name and "seed" in inspect.signature(member).parameters


def _watch_randomness() -> None:
    draw_seed = Private.DRAW_SEED.find()
    draws = functools.partial(operator.is_, draw_seed) if draw_seed else _is_a_random_op
    watched = functools.cache(_drawing)  # A function with several names stays one function.
    for names in _namespaces():
        names.update({name: watched(x) for name, x in names.items() if draws(x)})


def _watch_torch_dropout() -> None:
    """Without a seed, Keras hands dropout to torch's own generator and draws none itself."""
    functional = sys.modules["torch"].nn.functional
    functional.dropout = _drawing(functional.dropout)


def _is_temporary(variable: Any) -> bool:
    return bool(watch.weights_are_temporary and variable.trainable and "float" in variable.dtype)


@contextlib.contextmanager
def _making(variable: Any, initializer: Any) -> Iterator[None]:
    """What is drawn for a weight that will be overwritten does not make a script random."""
    drew = watch.drew_random_numbers
    yield
    if _is_temporary(variable):
        watch.has_weights, watch.drew_random_numbers = True, drew
        if callable(initializer):
            watch.unset[id(variable)] = variable, initializer


def _may_skip(initializer: Any) -> bool:
    is_built_in = type(initializer).__module__.startswith("keras.")
    # Under a distribution, the backend reads the initializer's signature, to pass it a `layout`.
    return watch.skips_initializers and is_built_in and keras.distribution.distribution() is None


def _zeros(shape: Any, dtype: Any) -> Any:
    return np.zeros(shape, dtype)


def _owner(method: str) -> Any:
    """A backend's class may override it, so only the first that defines it sees every call."""
    return next(each for each in keras.Variable.__mro__ if method in vars(each))


def _watch_initializers() -> None:
    initialize = Private.INITIALIZE.find()

    def watched(variable: Any, initializer: Any) -> None:
        is_skipped = _is_temporary(variable) and _may_skip(initializer)
        with _making(variable, initializer):
            initialize(variable, _zeros if is_skipped else initializer)

    _owner("_initialize_with_initializer")._initialize_with_initializer = watched


def _watch_constructor() -> None:
    construct = keras.Variable.__init__

    @functools.wraps(construct)
    def watched(variable: Any, initializer: Any, *arguments: Any, **options: Any) -> None:
        with _making(variable, initializer):
            construct(variable, initializer, *arguments, **options)

    _owner("__init__").__init__ = watched


def _watch_assignments() -> None:
    assign = keras.Variable.assign

    def watched(variable: Any, value: Any) -> Any:
        watch.unset.pop(id(variable), None)
        return assign(variable, value)

    _owner("assign").assign = watched


def remember_signatures() -> None:
    """Keras reads some thirty signatures for each layer, which takes a sixth of a run on torch."""
    read = inspect.signature
    known: WeakKeyDictionary[Any, dict[bool, inspect.Signature]] = WeakKeyDictionary()

    def signature(callee: Any, **options: Any) -> inspect.Signature:
        is_bound = inspect.ismethod(callee)
        function = callee.__func__ if is_bound else callee
        if options or not inspect.isfunction(function):
            return read(callee, **options)
        if is_bound not in (forms := known.setdefault(function, {})):
            forms[is_bound] = read(callee)
        return forms[is_bound]

    vars(inspect)["signature"] = signature


def initialize_the_rest() -> None:
    """A weight that was frozen once made, as a kernel is by LoRA, keeps its initializer's value."""
    for variable, initializer in list(watch.unset.values()):
        if not variable.trainable:
            variable.assign(initializer(variable.shape, dtype=variable.dtype))


def dtype_policy() -> Any:
    """Asking Keras for the policy would fix it, before a later `set_floatx` has had its say."""
    state = Private.GLOBAL_STATE.find()
    return vars(state).get("dtype_policy") if state else keras.config.dtype_policy()


def _clear_caches() -> None:
    for names in _namespaces():
        for member in list(names.values()):
            if hasattr(type(member), "cache_clear"):  # Asking a lazy module would import it.
                member.cache_clear()


def reset() -> None:
    """Undo what a script may have changed."""
    if state := Private.GLOBAL_STATE.find():  # A thousandth of the cost of `clear_session`.
        vars(state).clear()
        vars(state).update(_defaults["state"])
    else:
        keras.backend.clear_session(free_memory=False)
    keras.config.set_floatx("float32")
    keras.config.set_epsilon(_defaults["epsilon"])
    keras.config.set_image_data_format("channels_last")
    if _defaults["x64_mode"] and keras.config.x64_mode() != _defaults["x64_mode"]:
        if keras.backend.backend() == "jax":
            sys.modules["jax"].config.update("jax_explicit_x64_dtypes", "warn")
        keras.config.set_x64_mode(_defaults["x64_mode"])
        _clear_caches()  # They hold how dtypes are promoted.
    watch.unset.clear()
    random.seed(0)  # Keras takes default seeds from here.
    watch.drew_random_numbers = watch.has_weights = False
