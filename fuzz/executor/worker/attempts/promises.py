"""Loading and cloning as Keras promises them: a copy is like what it was made from.

A script that fails, and passes with these, fails because of the round trip.
"""

import os
from typing import Any

import keras
import wrapt

# By file: the model, and the weights that it had.
_saved: dict[str, tuple[Any, list[Any]]] = {}


def _key(args: Any, kwargs: Any) -> str:
    """Links are not followed: an earlier run's file is one, until it is overwritten."""
    return os.path.abspath(str(args[0] if args else kwargs.get("filepath")))  # noqa: PTH100


def _save(wrapped: Any, model: Any, args: Any, kwargs: Any) -> Any:
    subject, *rest = args if model is None else (model, *args)
    _saved[_key(rest, kwargs)] = subject, subject.get_weights()
    return wrapped(*args, **kwargs)


def _load_model(wrapped: Any, _: Any, args: Any, kwargs: Any) -> Any:
    if _key(args, kwargs) not in _saved:
        return wrapped(*args, **kwargs)
    model, weights = _saved[_key(args, kwargs)]
    model.set_weights(weights)
    model.compiled = model.compiled and kwargs.get("compile", True)
    return model


def _load_weights(wrapped: Any, model: Any, args: Any, kwargs: Any) -> Any:
    if _key(args, kwargs) not in _saved:
        return wrapped(*args, **kwargs)
    return model.set_weights(_saved[_key(args, kwargs)][1])


def _clone_model(wrapped: Any, _: Any, args: Any, kwargs: Any) -> Any:
    if kwargs or len(args) != 1:  # It is meant to differ.
        return wrapped(*args, **kwargs)
    clone = object.__new__(type(args[0]))
    vars(clone).update(vars(args[0]), compiled=False)
    return clone


def keep_for_clones() -> None:
    wrapt.wrap_function_wrapper(keras.models, "clone_model", _clone_model)


def keep_for_files() -> None:
    for module in (keras.saving, keras.models):
        wrapt.wrap_function_wrapper(module, "save_model", _save)
        wrapt.wrap_function_wrapper(module, "load_model", _load_model)
    for name, wrapper in (
        ("save", _save),
        ("save_weights", _save),
        ("load_weights", _load_weights),
    ):
        wrapt.wrap_function_wrapper(keras.Model, name, wrapper)
