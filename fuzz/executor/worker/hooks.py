"""Our few patches to Keras: noticing randomness, skipping initializers, resetting global state."""

import inspect
import random
import sys
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import keras
import numpy as np
from keras.src.backend.common import dtypes, global_state
from keras.src.random import seed_generator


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
    _watch_initializers()
    keras.config.disable_traceback_filtering()
    if keras.backend.backend() == "torch":
        _watch_torch_dropout()
    if keras.backend.backend() == "tensorflow":
        sys.modules["tensorflow"].debugging.disable_traceback_filtering()
    _defaults["state"] = dict(vars(global_state.GLOBAL_STATE_TRACKER))
    _defaults["epsilon"] = keras.config.epsilon()
    _defaults["x64_mode"] = getattr(keras.config, "x64_mode", lambda: None)()


def _watch_randomness() -> None:
    draw_seed = seed_generator.draw_seed

    def watched(seed: Any) -> Any:
        watch.drew_random_numbers = True
        return draw_seed(seed)

    for name, module in list(sys.modules.items()):
        if name.startswith("keras") and vars(module).get("draw_seed") is draw_seed:
            vars(module)["draw_seed"] = watched


def _watch_torch_dropout() -> None:
    """Without a seed, Keras hands dropout to torch's own generator and draws none itself."""
    functional = sys.modules["torch"].nn.functional
    dropout = functional.dropout

    def watched(*arguments: Any, **options: Any) -> Any:
        watch.drew_random_numbers = True
        return dropout(*arguments, **options)

    functional.dropout = watched


def _watch_initializers() -> None:
    # A backend's own subclass may override this, so each class that defines it is patched.
    owner = next(c for c in keras.Variable.__mro__ if "_initialize_with_initializer" in vars(c))
    initialize, assign = owner._initialize_with_initializer, keras.Variable.assign

    def watched(variable: Any, initializer: Any) -> None:
        if not (watch.weights_are_temporary and variable.trainable and "float" in variable.dtype):
            initialize(variable, initializer)
            return
        watch.has_weights, drew = True, watch.drew_random_numbers
        watch.unset[id(variable)] = variable, initializer
        if watch.skips_initializers and type(initializer).__module__.startswith("keras."):
            initializer = lambda shape, dtype: np.zeros(shape, dtype)  # noqa: E731
        initialize(variable, initializer)
        watch.drew_random_numbers = drew

    def assigned(variable: Any, value: Any) -> Any:
        watch.unset.pop(id(variable), None)
        return assign(variable, value)

    owner._initialize_with_initializer = watched
    next(c for c in keras.Variable.__mro__ if "assign" in vars(c)).assign = assigned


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


def reset() -> None:
    """Undo what a script may have changed, at a thousandth of the cost of `clear_session`."""
    state = vars(global_state.GLOBAL_STATE_TRACKER)
    state.clear()
    state.update(_defaults["state"])
    keras.config.set_floatx("float32")
    keras.config.set_epsilon(_defaults["epsilon"])
    keras.config.set_image_data_format("channels_last")
    if _defaults["x64_mode"] and keras.config.x64_mode() != _defaults["x64_mode"]:
        if keras.backend.backend() == "jax":
            sys.modules["jax"].config.update("jax_explicit_x64_dtypes", "warn")
        keras.config.set_x64_mode(_defaults["x64_mode"])
        for member in vars(dtypes).values():
            getattr(member, "cache_clear", lambda: None)()
    watch.unset.clear()
    random.seed(0)  # Keras takes default seeds from here.
    watch.drew_random_numbers = watch.has_weights = False
