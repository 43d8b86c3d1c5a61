"""What Keras would use a class for, and by the look of it, a function of the user's."""

import inspect
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

import keras

from kerasfuzz.corpus.api import Role

BASES: dict[type, Role] = {
    keras.layers.Layer: "layer",
    keras.losses.Loss: "loss",
    keras.metrics.Metric: "metric",
    keras.optimizers.Optimizer: "optimizer",
    keras.optimizers.schedules.LearningRateSchedule: "schedule",
    keras.initializers.Initializer: "initializer",
    keras.regularizers.Regularizer: "regularizer",
    keras.constraints.Constraint: "constraint",
    keras.callbacks.Callback: "callback",
}
_LABELS = re.compile(r"y|.*(true|truth|label|target|actual|gt).*")
_TENSOR = re.compile(r"[xzth]|inputs?|logits|tensor|features|values?")
_MEASURE = re.compile(r"metric|acc|score|precision|recall|f1|iou|auc|rmse|r2|coef|corr")


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield from _names(inner)


def _keras_names(function: Any, seen: set[Any]) -> set[str]:
    """Return the parts of what it names of Keras, itself or through the functions of its module."""
    function = inspect.unwrap(function)
    names, found = set(_names(function.__code__)), set[str]()
    seen.add(function)
    for member in (function.__globals__[name] for name in names & function.__globals__.keys()):
        home = member.__name__ if inspect.ismodule(member) else getattr(member, "__module__", "")
        if str(home).partition(".")[0] == "keras":
            found |= names | set(home.split("."))
        elif inspect.isfunction(member) and home == function.__module__ and member not in seen:
            found |= _keras_names(member, seen)
    return found


def uses_ops(function: Any) -> bool:
    return bool(_keras_names(function, set()) & {"ops", "activations", "losses", "metrics"})


def role_of(member: Any) -> Role:
    if inspect.isclass(member):
        return next((role for base, role in BASES.items() if issubclass(member, base)), "")
    if _keras_names(member, set()) & {"layers", "models", "Model", "Sequential"}:
        return ""  # It builds a part of a model.
    parameters = inspect.signature(member).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    name = member.__name__.lower()
    if len(required) == 2 and (_LABELS.fullmatch(required[0]) or "loss" in name):
        return "metric" if _MEASURE.search(name) and "loss" not in name else "loss"
    return "activation" if len(required) == 1 and _TENSOR.fullmatch(required[0]) else ""
