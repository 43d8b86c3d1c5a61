"""Wraps Keras's public functions, and the methods of its classes and of all their subclasses."""

import contextlib
import inspect
import os
import sys
import threading
from collections.abc import Callable, Iterable
from typing import Any

import keras
import wrapt

from kerasfuzz.fuzz.executor import tape
from kerasfuzz.fuzz.executor.worker.recorder import models, notes, objects
from kerasfuzz.fuzz.executor.worker.recorder.callers import Invocation
from kerasfuzz.fuzz.executor.worker.recorder.values import KERAS_NAMES
from kerasfuzz.fuzz.executor.worker.startup import put_package_under_test
from kerasfuzz.fuzz.targets.methods import METHODS
from kerasfuzz.fuzz.targets.models.declaring import MODEL_METHODS

_CALL = ("__init__", "__call__")
# A method that `Layer` defines would be watched on every layer, where a case may not call it.
_OF_MODELS = [n for n in MODEL_METHODS if n in METHODS["layer"] or n not in vars(keras.Layer)]
# The first base that a class has gives the methods to watch.
_WATCHED: dict[type, tuple[str, ...]] = {
    keras.Model: (*_CALL, "compute_loss", *_OF_MODELS),
    keras.Layer: (*_CALL, *METHODS["layer"]),
    keras.Metric: (*_CALL, "update_state", *METHODS["metric"]),
    keras.Optimizer: ("__init__", "apply"),
    keras.Loss: _CALL,
    keras.optimizers.schedules.LearningRateSchedule: _CALL,
    keras.Initializer: _CALL,
    keras.Regularizer: _CALL,
    keras.constraints.Constraint: _CALL,
    keras.callbacks.Callback: ("__init__",),
    keras.random.SeedGenerator: ("__init__",),
}


class _Thread(threading.local):
    def __init__(self) -> None:
        self.is_noting = False
        # The ids of the objects that are inside a method. What they do to themselves is no news.
        self.busy: set[int] = set()


_thread = _Thread()


def _is_compiling() -> bool:
    """torch.compile would read our code as a part of the model."""
    compiler = sys.modules.get("torch.compiler")
    return bool(compiler and compiler.is_compiling())


def _quietly(function: Callable[..., Any], *args: Any) -> Any:
    """Nothing that goes wrong in the recorder may reach the user's code."""
    _thread.is_noting = True
    try:
        with contextlib.suppress(Exception):
            return function(*args)
    finally:
        _thread.is_noting = False


def _before(call: Invocation) -> bool:
    """The entry is written first, since the call may be the end of the process."""
    if call.method == "__init__":
        objects.note_construction(call)
    if is_noted := notes.is_worth_noting(call):
        notes.note(call)
    return is_noted


def _after(call: Invocation, result: Any) -> None:
    """Only now may the model be built, and a dataset have shown what it holds."""
    if notes.is_of_a_model(call):
        notes.note(call)
        models.note_copy(call, result)


def _watcher(method: str) -> Callable[..., Any]:
    def watch(wrapped: Any, instance: Any, args: Any, kwargs: Any) -> Any:
        is_noted, call = False, None
        try:
            if _is_compiling() or _thread.is_noting:
                return wrapped(*args, **kwargs)
            if isinstance(subject := instance if method else None, keras.Model):
                _quietly(models.note_data, subject, method, args, kwargs)
            if id(subject) in _thread.busy or method == "compute_loss":
                return wrapped(*args, **kwargs)
            call = Invocation(subject, wrapped, method, args, kwargs, sys._getframe(1))
            is_noted = _quietly(_before, call)
            _thread.busy |= {id(subject)} - {id(None)}
            result = wrapped(*args, **kwargs)
            if is_noted:
                _quietly(_after, call, result)
            return result
        except Exception as error:
            if call:
                _quietly(notes.note, call, type(error).__name__)
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next  # Less ours.
            raise
        finally:
            if call:
                _thread.busy.discard(id(call.instance))

    return watch


class _Function(wrapt.FunctionWrapper):  # type: ignore[type-arg]
    """It is copied and pickled as the function itself is."""

    def __reduce_ex__(self, protocol: Any) -> Any:
        return getattr, (self.__wrapped__, "__call__")

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


def _watch_methods(owner: type, methods: Iterable[str]) -> None:
    for method in methods:
        found = vars(owner).get(method)
        if inspect.isfunction(found) and not isinstance(found, wrapt.FunctionWrapper):
            setattr(owner, method, wrapt.FunctionWrapper(found, _watcher(method)))


def _watch_class(kind: type) -> None:
    methods = next(each for base, each in _WATCHED.items() if issubclass(kind, base))
    # A model has `fit` from its backend's trainer, which is no model.
    for owner in (each for each in kind.__mro__ if each.__module__.startswith("keras.")):
        _watch_methods(owner, methods)
    _watch_methods(kind, methods)
    subclasses: list[type] = kind.__subclasses__()
    for subclass in subclasses:
        _watch_class(subclass)


def _watch_later_subclasses(base: Any) -> None:
    own = vars(base).get("__init_subclass__")

    def init_subclass(kind: Any, /, **kwargs: Any) -> None:
        (own.__get__(None, kind) if own else super(base, kind).__init_subclass__)(**kwargs)
        _watch_class(kind)

    base.__init_subclass__ = classmethod(init_subclass)


def _watch_functions() -> None:
    """Only in the public namespaces, so Keras's own use of them stays as it is."""
    functions = filter(inspect.isfunction, (*KERAS_NAMES, *models.FUNCTIONS))
    wrappers = {function: _Function(function, _watcher("")) for function in functions}
    for name, module in list(sys.modules.items()):
        if name.startswith("keras.") and not name.startswith("keras.src"):
            found = {n: x for n, x in vars(module).items() if inspect.isfunction(x)}
            vars(module).update({n: wrappers[x] for n, x in found.items() if x in wrappers})


def install() -> None:
    put_package_under_test("keras")
    tape.write(tape.Start(keras.config.backend()))
    if tape.UNDER_EXAMINATION in os.environ:
        keras.config.disable_traceback_filtering()
    for base in _WATCHED:
        _watch_class(base)
        _watch_later_subclasses(base)
    _watch_functions()
