"""The programs of functions, and of objects other than models."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.program import Program, Step, snake_case, unused_name
from kerasfuzz.corpus.values import Arguments, Object, Value
from kerasfuzz.fuzz.executor.worker.endings import is_the_users
from kerasfuzz.fuzz.executor.worker.recorder import values
from kerasfuzz.fuzz.executor.worker.recorder.callers import Invocation, new_serial
from kerasfuzz.fuzz.executor.worker.recorder.values import (
    ByIdentity,
    Inexpressible,
    api_of,
    argument,
)

# An optimizer treats all variables alike.
_MOST_VARIABLES = 3
# A function may take a short list of whole numbers as a shape, or as axes.
_LONGEST_SHAPE = 8


@dataclass
class History:
    """What has been done with one object."""

    is_the_users: bool = False
    serial: tuple[int, int] = field(default_factory=new_serial)
    # By invocation: the method, and its arguments.
    calls: dict[tuple[int, int], tuple[str, Arguments]] = field(default_factory=dict)
    # By method and mode of training: how often it was worth noting.
    counts: Counter[tuple[str, bool | None]] = field(default_factory=Counter)


histories: ByIdentity[History] = ByIdentity()


def history_of(instance: object) -> History:
    return histories.get(id(instance)) or histories.note(instance, History())


def note_construction(call: Invocation) -> None:
    histories.note(call.instance, History(is_the_users(call.caller)))
    try:
        api = api_of(type(call.instance))
        given = values.named(api.init, call.args, call.kwargs)
        init = {name: argument(name, x) for name, x in given.items()}
        values.made.note(call.instance, Object(api.name, init))
    except Inexpressible as obstacle:
        values.made.note(call.instance, str(obstacle))


def _arguments(api: Api, method: str, call: Invocation) -> Arguments:
    parameters = api.methods[method].parameters if method else api.call
    given = values.named(parameters, call.args, call.kwargs)
    for name in (p.name for p in parameters if p.required and p.name in given):
        data = values.as_data(given[name])
        may_be_a_shape = api.kind in ("function", "callable") and _is_like_a_shape(data)
        given[name] = given[name] if may_be_a_shape else data
    training, mode = api.parameters.get("training"), values.training_mode()
    if call.method == "__call__" and training and mode not in (None, bool(training.default)):
        given.setdefault("training", mode)
    fixed = api.methods[method].fixed if method else {}
    return {name: argument(name, x) for name, x in given.items() if name not in fixed}


def _is_like_a_shape(data: Value) -> bool:
    is_whole = isinstance(data, np.ndarray) and data.dtype.kind == "i"
    return bool(is_whole and data.ndim == 1 and len(data) <= _LONGEST_SHAPE)


def _update(call: Invocation) -> list[tuple[str, Arguments]]:
    """A case builds an optimizer with tensors, and then calls it with their gradients."""
    given = values.named(
        api_of(type(call.instance)).methods["apply"].parameters, call.args, call.kwargs
    )
    variables = given.get("trainable_variables") or call.instance._trainable_variables
    pairs = [pair for pair in zip(given["grads"], variables, strict=False) if pair[0] is not None]
    grads, kept = ([argument("grads", x[at]) for x in pairs[:_MOST_VARIABLES]] for at in (0, 1))
    return [("build", {"variables": kept}), ("", {"grads": grads})]


def _note(call: Invocation, api: Api, history: History) -> None:
    if api.kind == "optimizer":
        build, update = _update(call)
        history.calls.setdefault(history.serial, build)
        history.calls[call.serial] = update
    elif (method := call.method.replace("__call__", "")) in ("", *api.methods):
        history.calls[call.serial] = method, _arguments(api, method, call)


def program_of(call: Invocation) -> Program:
    if call.instance is None:
        api = api_of(call.function)
        step = Step("call", snake_case(api.name), _arguments(api, "", call), api.name)
        return Program((step,), values.settings())
    made, history = values.object_of(call.instance), history_of(call.instance)
    if call.method != "__init__":
        _note(call, api_of(type(call.instance)), history)
    steps = {(name := snake_case(made.name)): Step("new", name, made.init, made.name)}
    for method, args in history.calls.values():
        result = unused_name(f"{name}_{method or 'out'}", steps)
        steps[result] = Step("call", result, args, "", name, method)
    return Program(tuple(steps.values()), values.settings())
