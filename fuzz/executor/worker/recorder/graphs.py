"""Reads a live model's graph, from its outputs backward, as the steps of a program."""

import inspect
import sys
from dataclasses import dataclass, field, replace
from typing import Any

import keras
from keras import KerasTensor, tree

from kerasfuzz.corpus import blocks
from kerasfuzz.corpus.program import MODEL, Program, Step, snake_case, unused_name
from kerasfuzz.corpus.values import Arguments, Ref, Value, put
from kerasfuzz.fuzz.executor.worker.recorder import values
from kerasfuzz.fuzz.executor.worker.recorder.values import KERAS_NAMES, Inexpressible, api_of

# A stored case has few steps.
_MOST_CALLS = 18


@dataclass(frozen=True)
class Graph:
    # The last is the `model` step.
    steps: tuple[Step, ...]
    # What the live model calls its inputs and outputs, in their flat order.
    input_names: list[str]
    output_names: list[str]
    # By step: which of the live model's inputs it is. The others stand where the graph was cut.
    positions: dict[str, int]
    omissions: tuple[str, ...]


@dataclass
class _Scope:
    """One call of a model. By their ids, what its tensors are, or are in an enclosing scope."""

    refs: dict[int, Ref] = field(default_factory=dict)
    aliases: dict[int, tuple[KerasTensor, "_Scope"]] = field(default_factory=dict)


def _functional(model: Any) -> Any:
    inner = getattr(model, "_functional", None) or model
    return inner if hasattr(inner, "_outputs_struct") else None


def _function_of(operation: Any) -> Any:
    """Behind `ops.take_along_axis` stands the class TakeAlongAxis of the same module."""
    kind = type(operation)
    for name, member in vars(sys.modules[kind.__module__]).items():
        has_same_name = name.replace("_", "") == kind.__name__.lower()
        if has_same_name and inspect.isfunction(member) and member in KERAS_NAMES:
            return member
    raise Inexpressible("an operation with no function of its name")


def _as_written(given: Arguments) -> Arguments:
    """Keras has added the masks that the tensors carry, and the mode."""
    masks = {id(values.mask_of(x)) for x in tree.flatten(given) if isinstance(x, KerasTensor)}

    def is_added(name: str, x: Any) -> bool:
        is_carried = all(each is None or id(each) in masks for each in tree.flatten(x))
        return not x if name == "training" else name.endswith("mask") and is_carried

    return {name: x for name, x in given.items() if not is_added(name, x)}


def _remat_scope(layer: Any) -> Any:
    scope = getattr(layer, "_remat_mode", None)
    is_passed_over = (
        scope and scope.mode == "list_of_layers" and layer.name not in scope.layer_names
    )
    return scope if scope and scope.mode and not is_passed_over else None


class _Reader:
    def __init__(self) -> None:
        self.steps: dict[str, Step] = {}
        # By the id of the live layer or input: its step.
        self.names: dict[int, str] = {}
        self.omissions: list[str] = []
        self.calls = 0
        # By the step of each layer: the `RematScope` that it was made in.
        self.remat: dict[str, Any] = {}

    def _add(self, wanted: str, step: Step) -> str:
        name = unused_name(wanted, {*self.steps, "model"})
        self.steps[name] = replace(step, name=name)
        return name

    def _input(self, x: KerasTensor) -> Ref:
        tensor = replace(values.value_of(x), keras_mask=None)
        self.names[id(x)] = self._add("x", Step("value", "", {"value": tensor}))
        return Ref(self.names[id(x)])

    def ref(self, x: KerasTensor, scope: _Scope) -> Ref:
        if id(x) in scope.aliases:
            return self.ref(*scope.aliases[id(x)])
        if id(x) not in scope.refs:
            operation, index, _ = x._keras_history
            if isinstance(operation, keras.layers.InputLayer):
                scope.refs[id(x)] = self._input(x)
            else:
                self._read_or_skip(x, operation._inbound_nodes[index], scope)
        return scope.refs.get(id(x)) or self.ref(x, scope)

    def _read_or_skip(self, x: KerasTensor, node: Any, scope: _Scope) -> None:
        """Go around a call that no case can hold, or else take its result as one more input."""
        if self.calls >= _MOST_CALLS:
            self.omissions.append(f"all but its last {_MOST_CALLS} layers")
            scope.refs[id(x)] = self._input(x)
            return
        try:
            self._read(node, scope)
        except Inexpressible as obstacle:
            self.omissions.append(f"{type(node.operation).__name__}: {obstacle}")
            alike = [y for y in node.input_tensors if (y.shape, y.dtype) == (x.shape, x.dtype)]
            scope.refs[id(x)] = self.ref(alike[0], scope) if alike else self._input(x)

    def _read(self, node: Any, scope: _Scope) -> None:
        operation, args, kwargs = node.operation, node.arguments.args, node.arguments.kwargs
        if model := _functional(operation):
            self.omissions.append(f"the bounds of the sub-model `{operation.name}`")
            given = zip(model.inputs, node.input_tensors, strict=False)
            inner = _Scope(aliases={id(x): (outer, scope) for x, outer in given})
            results = ((x, inner) for x in model.outputs)
            scope.aliases |= dict(zip(map(id, node.outputs), results, strict=False))
        elif isinstance(operation, keras.Layer) and type(operation) not in KERAS_NAMES:
            raise Inexpressible("your own code")
        else:
            name, is_one = self._call(operation, args, kwargs, scope), len(node.outputs) == 1
            for at, x in enumerate(node.outputs):
                scope.refs[id(x)] = Ref(name, () if is_one else (at,))

    def _call(self, operation: Any, args: Any, kwargs: Arguments, scope: _Scope) -> str:
        is_layer = isinstance(operation, keras.Layer)
        api = api_of(type(operation) if is_layer else _function_of(operation))
        made = values.object_of(operation) if is_layer else None
        options = {} if made else operation.get_config()
        given = _as_written(values.named(api.call, args, options | kwargs))
        self._values(given, None)  # If that raises, nothing has been read for it in vain.
        self.calls += 1
        step, name = Step("call", "", self._values(given, scope), api.name), snake_case(api.name)
        if not made:
            return self._add(name, step)
        if id(operation) not in self.names:
            self.names[id(operation)] = self._add(name, Step("new", "", made.init, made.name))
        receiver = self.names[id(operation)]
        self.remat[receiver] = _remat_scope(operation)
        return self._add(f"{receiver}_out", replace(step, api="", receiver=receiver))

    def _values(self, x: Any, scope: _Scope | None) -> Value:
        if isinstance(x, KerasTensor):
            return scope and self.ref(x, scope)
        if isinstance(x, dict):
            return {key: self._values(each, scope) for key, each in x.items()}
        if isinstance(x, list | tuple):
            return (list if isinstance(x, list) else tuple)(self._values(y, scope) for y in x)
        return values.value_of(x)


def _like(struct: Any, refs: list[Ref]) -> Value:
    """A `model` step's ends are one tensor, a flat dict or a list."""
    is_whole = len(refs) == len(tree.flatten(struct))
    if is_whole and isinstance(struct, dict) and len(struct) == len(refs):
        return tree.pack_sequence_as(dict(struct), refs)
    return refs[0] if len(refs) == 1 else refs


def _has_form(value: Value, struct: Any) -> bool:
    return isinstance(value, dict) == isinstance(struct, dict) and len(value) == len(struct)


def _in_their_scope(steps: tuple[Step, ...], scopes: dict[str, Any]) -> tuple[Step, ...]:
    """A case's scope holds for all its layers, so a partial one names those that it is for."""
    inside = {name: scope for name, scope in scopes.items() if scope}
    if not inside:
        return steps
    scope = next(iter(inside.values()))
    args: Arguments = {}
    if scope.mode in ("larger_than", "activations"):
        args = {"mode": scope.mode, "output_size_threshold": scope.output_size_threshold}
    elif len(inside) < len(scopes):
        args = {"mode": "list_of_layers", "layer_names": list(inside)}
        steps = tuple(put(x, ("name",), x.name) if x.name in inside else x for x in steps)
    return Step("new", "remat_scope", args, "keras.RematScope"), *steps


def graph_of(model: Any) -> Graph:
    if not (functional := _functional(model)):
        is_own = type(model) not in (keras.Sequential, keras.Model)
        raise Inexpressible("a model of your own class" if is_own else "a model that is not built")
    inputs, outputs = functional._inputs_struct, functional._outputs_struct
    reader, scope = _Reader(), _Scope()
    results = [reader.ref(x, scope) for x in tree.flatten(outputs)]
    if any(reader.steps[result.name].is_literal for result in results):
        raise Inexpressible(
            reader.omissions[0] if reader.omissions else "an output that is an input"
        )
    live = tree.flatten(inputs)
    positions = {reader.names[id(x)]: at for at, x in enumerate(live) if id(x) in reader.names}
    cuts = [
        name for name, step in reader.steps.items() if step.is_literal and name not in positions
    ]
    taken = [Ref(name) for name in (*positions, *cuts)]
    ends = {"inputs": _like(None if cuts else inputs, taken), "outputs": _like(outputs, results)}
    steps = tuple(reader.steps.values())
    graph = blocks.graph_of(Program(steps), Step("model", "model", ends, MODEL))
    if isinstance(model, keras.Sequential) and graph.is_a_chain:
        ends["style"] = "sequential"
    for name, struct in (("inputs", inputs), ("outputs", outputs)):
        if (
            tree.is_nested(struct)
            and len(tree.flatten(struct)) > 1
            and not _has_form(ends[name], struct)
        ):
            reader.omissions.append(f"the nesting of the model's {name}")
    return Graph(
        (*_in_their_scope(steps, reader.remat), Step("model", "model", ends, MODEL)),
        [x.name for x in live],
        [x._keras_history.operation.name for x in tree.flatten(outputs)],
        positions,
        tuple(dict.fromkeys(reader.omissions)),
    )
