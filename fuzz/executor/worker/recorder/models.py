"""The program of a model: its graph, and what has been done with it and with its copies."""

import inspect
import os
from dataclasses import dataclass, field, replace
from typing import Any

import keras

from kerasfuzz.corpus.program import CLONE, LOAD_MODEL, Program, Step, unused_name
from kerasfuzz.corpus.sources import DATA
from kerasfuzz.corpus.values import Arguments, Function, Ref, Value
from kerasfuzz.fuzz.executor.worker.recorder import values
from kerasfuzz.fuzz.executor.worker.recorder.callers import Invocation, new_serial
from kerasfuzz.fuzz.executor.worker.recorder.feeding import Feeder
from kerasfuzz.fuzz.executor.worker.recorder.graphs import Graph, graph_of
from kerasfuzz.fuzz.executor.worker.recorder.values import ByIdentity, Inexpressible, argument
from kerasfuzz.fuzz.targets.methods import MODEL_APIS

_MODEL = MODEL_APIS[0]
FUNCTIONS = {
    keras.saving.load_model: LOAD_MODEL,
    keras.models.clone_model: CLONE,
    keras.saving.save_model: "save",
}
# By the name of a class, the source that stands for it.
_SOURCES = {"PyDataset": "PyDataset", "DatasetV2": "tf.data", "DataLoader": "DataLoader"}
_SOURCES |= {"generator": "generator"}
# Without one of these, the rest of the call is still worth having.
_DISPENSABLE = ("callbacks", "metrics", "weighted_metrics")


@dataclass
class Lineage:
    """A model and its copies."""

    serial: tuple[int, int] = field(default_factory=new_serial)
    graph: Graph | None = None
    # By invocation.
    steps: dict[tuple[int, int], Step] = field(default_factory=dict)
    # The first `x` and `y` that Keras passed on. A dataset cannot be looked into beforehand.
    seen: Arguments = field(default_factory=dict)
    omissions: list[str] = field(default_factory=list)
    shortened: list[str] = field(default_factory=list)


# For each live model: its lineage, and its name there.
_members: ByIdentity[tuple[Lineage, str]] = ByIdentity()
_saved: dict[str, Lineage] = {}


def _member(model: Any) -> tuple[Lineage, str]:
    return _members.get(id(model)) or _members.note(model, (Lineage(), "model"))


def note_data(model: Any, method: str, args: tuple[Any, ...], kwargs: Arguments) -> None:
    given, seen = dict(zip(DATA, args, strict=False)) | kwargs, _member(model)[0].seen
    name = {"__call__": "x", "compute_loss": "y"}.get(method)
    if name and name not in seen and given.get(name) is not None:
        seen[name] = values.value_of(given[name])


def _given(call: Invocation) -> Arguments:
    if call.method == "__call__":
        return values.named(_MODEL.call, call.args, call.kwargs)
    signature = inspect.signature(call.function)
    try:
        bound = signature.bind(*call.args, **call.kwargs).arguments
    except TypeError as error:
        raise Inexpressible(str(error)) from None
    defaults = {name: parameter.default for name, parameter in signature.parameters.items()}
    return {name: x for name, x in bound.items() if x is not defaults[name]}


def _model_of(call: Invocation) -> Any:
    return _given(call).get("model") if call.instance is None else call.instance


def lineage_of(call: Invocation) -> Lineage:
    if (model := _model_of(call)) is not None:
        return _member(model)[0]
    if found := _saved.get(os.path.realpath(_given(call)["filepath"])):
        return found
    raise Inexpressible("a file that this run has not saved")


def _source(x: Any) -> str | None:
    return next((_SOURCES[c.__name__] for c in type(x).__mro__ if c.__name__ in _SOURCES), None)


def _loss(given: Any, lineage: Lineage) -> Value:
    """Declarations know a loss by its function, and not by its short name."""
    if keras.tree.is_nested(given):
        return keras.tree.map_structure(lambda each: _loss(each, lineage), given)
    try:
        found = keras.losses.get(given) if isinstance(given, str) else given
        value = argument("loss", found)
    except ValueError:
        return given
    except Inexpressible as obstacle:
        lineage.omissions.append(str(obstacle))
        return "mse"
    if any(not x.name.startswith("keras.") for x in [value] if isinstance(x, Function)):
        lineage.omissions.append("`loss` holds your own code")
        return "mse"
    return value


def _expressible(name: str, items: list[Any], lineage: Lineage) -> list[Value]:
    kept = []
    for item in items:
        try:
            value = argument(name, item)
            if not getattr(value, "name", "keras.").startswith("keras."):
                raise Inexpressible(f"`{name}` holds your own code")
            kept.append(value)
        except Inexpressible as obstacle:
            lineage.omissions.append(str(obstacle))
    return kept


def _argument(name: str, x: Any, lineage: Lineage) -> Value:
    if name == "loss":
        return _loss(x, lineage)
    if name == "class_weight":
        return [float(x.get(label, 1)) for label in range(max(x) + 1)]
    if name == "model":
        return Ref(_member(x)[1])
    if name in _DISPENSABLE and isinstance(x, list | tuple):
        return _expressible(name, list(x), lineage)
    return argument(name, values.as_data(x) if name in DATA else x)


def _takes(step: Step) -> set[str]:
    if step.api:
        return {p.name for api in MODEL_APIS if api.name == step.api for p in api.call}
    parameters = _MODEL.methods[step.method].parameters if step.method else _MODEL.call
    return {parameter.name for parameter in parameters}


def _step(call: Invocation, lineage: Lineage) -> Step:
    callee = FUNCTIONS[call.function] if call.instance is None else call.method
    if callee in (LOAD_MODEL, CLONE):
        step = Step("call", "copy", api=callee)
    else:
        method, receiver = callee.replace("__call__", ""), _member(_model_of(call))[1]
        step = Step("call", f"model_{method or 'out'}", {}, "", receiver, method)
    given = {name: x for name, x in _given(call).items() if name in _takes(step)}
    dropped = _given(call).keys() - given.keys() - {"verbose", "model"}
    lineage.omissions += [f"`{name}`" for name in sorted(dropped)]
    if callee == "save":
        _saved[os.path.realpath(given["filepath"])] = lineage
    if source := _source(given.get("x")):
        lineage.omissions.append(f"all that your {source} does but give batches like its first")
        given = {name: x for name, x in given.items() if name != "x"} | {"source": source}
    if _source(given.get("validation_data")):
        lineage.omissions.append("your `validation_data`, for which the training data stands")
        given["validation_data"] = ()
    others = [each.name for serial, each in lineage.steps.items() if serial != call.serial]
    args = {name: _argument(name, x, lineage) for name, x in given.items()}
    return replace(step, name=unused_name(step.name, others), args=args)


def _with_what_was_seen(step: Step, seen: Arguments) -> Step:
    data = {name: x for name, x in seen.items() if name in _takes(step)}
    args = data | step.args if "source" in step.args else dict(step.args)
    if args.get("validation_data") == ():
        args["validation_data"] = (seen.get("x"), seen.get("y"))
    return replace(step, args=args)


def program_of(call: Invocation) -> Program:
    lineage = lineage_of(call)
    lineage.steps[call.serial] = _step(call, lineage)
    lineage.graph = lineage.graph or graph_of(_model_of(call))
    steps = [_with_what_was_seen(step, lineage.seen) for step in lineage.steps.values()]
    feeder = Feeder(lineage.graph, steps)
    fed = [feeder.fed(step, _takes(step)) for step in steps]
    lineage.omissions += feeder.omissions
    lineage.shortened += feeder.shortened
    return Program((*feeder.graph_steps, *fed), values.settings())


def note_copy(call: Invocation, copy: Any) -> None:
    lineage = lineage_of(call)
    if isinstance(copy, keras.Model) and call.serial in lineage.steps:
        _members.note(copy, (lineage, lineage.steps[call.serial].name))
