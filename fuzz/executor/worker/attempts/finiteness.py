"""Notices a loss that is not finite and, in a second run, finds where that began."""

import contextlib
import inspect
import sys
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import keras
import numpy as np
import wrapt
from keras import ops, tree

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.training import SCORING
from kerasfuzz.fuzz.executor.attempts import NotFinite
from kerasfuzz.fuzz.executor.worker.endings import users_line


class Located(BaseException):
    """Ends the run. No `except Exception` of the script's or of Keras's is to catch it."""


def _here() -> Site:
    return users_line(traceback.walk_stack(sys._getframe(1)))


def _is_float(x: Any) -> bool:
    is_real = ops.is_tensor(x) or (isinstance(x, np.ndarray) and x.dtype.kind == "f")
    return bool(is_real and "float" in keras.backend.standardize_dtype(x.dtype))


class LossWatch:
    def __init__(self) -> None:
        self._call: Site | None = None
        for method in SCORING:
            wrapt.wrap_function_wrapper(keras.Model, method, self._score)

    def _score(self, wrapped: Any, model: Any, args: Any, kwargs: Any) -> Any:
        result = wrapped(*args, **kwargs)
        logs = getattr(result, "history", result)
        losses = logs.get("loss", []) if isinstance(logs, dict) else tree.flatten(logs)[:1]
        if not self._call and not np.isfinite(np.array(losses, float)).all():
            self._call = _here()
        return result

    def diverged(self, variables: Iterable[Any]) -> Site | None:
        """A training loop of the script's own shows only in its models' weights."""
        models = [each for each in variables if isinstance(each, keras.Model) and each.built]
        weights = (ops.convert_to_numpy(x) for model in models for x in model.trainable_weights)
        is_spoilt = any(np.isnan(each.astype(float)).any() for each in weights)
        return self._call or (Site("", 0, "") if is_spoilt else None)


class Locator:
    """Looks at what goes into and comes out of each layer, loss and op, and at their gradients."""

    def __init__(self) -> None:
        self._step, self._owners, self._is_looking = 1, list[Any](), False
        # The first in this step. A mask of -inf, say, is harmless unless the loss shows it.
        self._first: NotFinite | None = None
        wrapt.wrap_function_wrapper(keras.Model, "compile", _eagerly)
        wrapt.wrap_function_wrapper(keras.Optimizer, "apply", self._update)
        wrapt.wrap_function_wrapper(keras.Optimizer, "stateless_apply", self._update)
        for base in (keras.Layer, keras.Loss):
            wrapt.wrap_function_wrapper(base, "__call__", self._call)
        for name, _ in inspect.getmembers(ops, inspect.isfunction):
            wrapt.wrap_function_wrapper(ops, name, self._call)

    @contextlib.contextmanager
    def _looking(self) -> Iterator[None]:
        """Our own calls of Keras are not looked at."""
        before, self._is_looking = self._is_looking, True
        try:
            yield
        finally:
            self._is_looking = before

    def _is_finite(self, structure: Any) -> bool:
        """What is symbolic or being compiled has no values to be in doubt."""
        with self._looking(), contextlib.suppress(Exception):
            floats = filter(_is_float, tree.flatten(structure))
            return all(bool(ops.all(ops.isfinite(x))) for x in floats)
        return True

    def _tapped(self, place: NotFinite, x: Any) -> Any:
        """Return `x`, with a look at the gradient that comes back through it."""

        def identity(value: Any) -> Any:
            def backward(*args: Any, upstream: Any = None) -> Any:
                gradient = args[-1] if upstream is None else upstream
                if not self._first and not self._is_finite(gradient):
                    self._first = replace(place, what="a gradient")
                return gradient

            return value * 1, backward

        with self._looking():
            is_tappable = ops.is_tensor(x) and _is_float(x) and not hasattr(x, "_keras_mask")
            return ops.custom_gradient(identity)(x) if is_tappable else x

    def _place(self, wrapped: Any, instance: Any) -> NotFinite:
        owner = self._owners[-1] if self._owners else None
        name = f"{type(owner).__name__} `{owner.name}`" if owner is not None else "the script"
        is_own = not type(instance).__module__.startswith("keras.")
        code = inspect.unwrap(getattr(instance, "fn", None) or getattr(instance, "call", wrapped))
        if instance is None or getattr(code, "__module__", "keras.").startswith("keras."):
            function = f"keras.ops.{wrapped.__name__}" if instance is None else ""
            return NotFinite("a value", self._step, name, function, _here(), is_own)
        start = code.__code__
        line = Site(start.co_filename, start.co_firstlineno, start.co_qualname)
        return NotFinite("a value", self._step, name, "", line, is_own=True)

    def _call(self, wrapped: Any, instance: Any, args: Any, kwargs: Any) -> Any:
        if self._is_looking:
            return wrapped(*args, **kwargs)
        self._owners += [] if instance is None else [instance]
        try:
            place, came_finite = self._place(wrapped, instance), self._is_finite(args)
            if not (came_finite or self._first):
                self._first = replace(place, what="the data")
            if not isinstance(instance, keras.Model):
                args = [self._tapped(place, x) for x in args]
            result = wrapped(*args, **kwargs)
        finally:
            del self._owners[len(self._owners) - (instance is not None) :]
        if not self._is_finite(result):
            self._first = self._first or place
            if isinstance(instance, keras.Loss):
                raise Located(self._first)
        # What goes wrong after an op is done by an operator, such as `** 0.5`, near that line.
        return result if instance is not None else self._tapped(replace(place, function=""), result)

    def _update(self, wrapped: Any, optimizer: Any, args: Any, kwargs: Any) -> Any:
        if self._is_looking:  # One way of applying calls the other, or an inner optimizer.
            return wrapped(*args, **kwargs)
        is_scaled = isinstance(optimizer, keras.optimizers.LossScaleOptimizer)  # It expects some.
        if not (is_scaled or self._is_finite(args)):
            name = type(optimizer).__name__
            raise Located(
                self._first or NotFinite("a weight", self._step, name, "", _here(), False)
            )
        self._step, self._first = self._step + 1, None
        with self._looking():
            return wrapped(*args, **kwargs)


def _eagerly(wrapped: Any, model: Any, args: Any, kwargs: Any) -> Any:
    return wrapped(*args, **kwargs | {"run_eagerly": True, "jit_compile": False})
