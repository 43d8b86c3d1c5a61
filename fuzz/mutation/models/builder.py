"""Adds steps to a program that has a model. Declarations draw each step's arguments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from kerasfuzz.corpus.data import array, with_data
from kerasfuzz.corpus.program import MODEL, Program, Step, Verb, snake_case, unused_name
from kerasfuzz.corpus.sources import NOT_DENSE
from kerasfuzz.corpus.training import SGD
from kerasfuzz.corpus.values import (
    Arguments,
    Object,
    Ref,
    Tensor,
    Value,
    find,
    map_each,
    map_tensors,
    put,
    tensors,
)
from kerasfuzz.fuzz.mutation.models.habits import rewritten
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.mutation.training import ready_for_batches, with_inputs_named
from kerasfuzz.fuzz.targets.models.training import CLASSIFYING_LOSS, LOSSES, METRICS

# At the default rate, a step moves a weight by less than the tolerance of a comparison.
PLAIN_OPTIMIZER = Object(SGD, {"learning_rate": 0.1})
# Its second step depends on its first, which shows whether the state between them was kept.
_MOMENTUM = Object(SGD, {"learning_rate": 0.1, "momentum": 0.9})
_ADAM = Object("keras.optimizers.Adam", {"learning_rate": 0.05})
_MIXED_POLICIES = ("mixed_float16", "mixed_bfloat16")
_ATTEMPTS = 6
_DENSITY = 0.4
# Torch traces a class on 83 stand-in samples, which takes an image layer seconds.
_SHARE_OF_SLOW = 0.05


class Unfit(Exception):
    """What was drawn does not go together, so this attempt comes to nothing."""


@dataclass
class Builder:
    editor: Editor
    program: Program
    # The model that later steps are about, and what it takes and should give.
    model: str
    x: Value
    y: Value
    classes: int = 0
    # Those of a list of outputs, by which Keras also takes what there is for each of them.
    names: Sequence[str] = ()
    # The chance that the model is then written otherwise than as one flat Functional model.
    rewriting: float = 0.0

    @classmethod
    def around(cls, graph: Program | None, editor: Editor) -> Self:
        """Wrap `graph` into a model, with each tensor an input and each unused result an output."""
        if not graph:
            raise Unfit
        graph = ready_for_batches(graph)
        results, taken = editor.results_of(graph), {r for step in graph.steps for r in step.refs}
        outputs = {ref: x for ref, x in results.items() if ref not in taken}
        program, inputs = with_inputs_named(graph)
        ends = [*(program.by_name[ref.name].args["value"] for ref in inputs), *outputs.values()]
        is_whole = {ref.name for ref in results} == {step.name for step in graph.calls}
        if not (is_whole and inputs and all(x.rank for x in ends)):
            raise Unfit
        if len({x.shape[0] for x in ends}) > 1:
            raise Unfit
        builder = cls(editor, program, "", None, None)
        labels = [builder.named("labels", Tensor(x.shape)) for x in outputs.values()]
        builder.x = _nested(inputs, "in", builder.chance(0.45 if inputs[1:] else 0.15))
        depth = editor.rng.choice((0, 0, 0, 0, 1, 1, 2) if labels[1:] else (0, 0, 0, 0, 0, 1))
        builder.y = _nested(labels, "out", depth)
        args = {"inputs": builder.x, "outputs": _nested(list(outputs), "out", depth)}
        builder.model = builder.add("model", "model", args, api=MODEL).name
        return builder

    def chance(self, share: float) -> bool:
        return self.editor.rng.random() < share

    def add(
        self, verb: Verb, name: str, args: Arguments, api: str = "", on: str = "", method: str = ""
    ) -> Step:
        step = Step(verb, unused_name(name, self.program.by_name), args, api, on, method)
        self.program = self.program.with_steps([*self.program.steps, step])
        return step

    def named(self, name: str, tensor: Tensor) -> Ref:
        return Ref(self.add("value", name, {"value": tensor}).name)

    def literal(self, value: Value) -> Value:
        def written(_: object, ref: Ref) -> Value:
            source = self.program.by_name[ref.name]
            return replace(source.args["value"], static=None) if source.is_literal else ref

        return map_each(Ref, value, written)

    def drawn(self, api: str, **given: Value) -> Arguments:
        """Return valid arguments for `api`. Those that are given as None are left out."""
        if api not in self.editor.registry.catalog:
            raise Unfit
        target = self.editor.registry[api]
        given = {name: value for name, value in given.items() if name in target.api.parameters}
        for _ in range(_ATTEMPTS):
            call = target.generate(self.editor.rng, self.literal(given))
            if call and target.label(call).validity == "valid":
                return {n: x for n, x in (call.arguments | given).items() if x is not None}
        raise Unfit

    def do(self, method: str, **given: Value) -> Step:
        """Call a method of the model, or with "call" the model itself."""
        args, own = self.drawn(f"{MODEL}.{method}", **given), "" if method == "call" else method
        return self.add("call", f"{self.model}_{method}", args, on=self.model, method=own)

    def make(self, api: str, **given: Value) -> Step:
        return self.add("new", snake_case(api), self.drawn(api, **given), api=api)

    def copy(self, api: str, **given: Value) -> None:
        """Go on with the model that `api` gives."""
        args = self.drawn(api, model=Ref(self.model), **given)
        self.model = self.add("call", "again", args, api=api).name

    def change_the_model(self, **args: Value) -> None:
        steps = self.program.steps
        self.program = self.program.with_steps(
            replace(step, args=step.args | args) if step.verb == "model" else step for step in steps
        )

    def name_the_outputs(self) -> None:
        outputs = self.program.by_name[self.model].args["outputs"]
        layers = [self.program.by_name[x.name].receiver for x in find(Ref, outputs).values()]
        if isinstance(outputs, list) and all(layers) and len(set(layers)) == len(layers):
            self.names = [f"head_{len(layers) - index}" for index in range(len(layers))]
            for layer, name in zip(layers, self.names, strict=True):
                at = self.program.index(self.program.by_name[layer])
                self.program = put(self.program, (at, "name"), name)

    def _by_name_or_not(self, parts: Value) -> Value:
        is_by_name = self.names and self.chance(0.7)
        return dict(zip(self.names, parts, strict=True)) if is_by_name else parts

    def finished(self) -> Program:
        if not self.names and self.chance(self.rewriting / 3):
            self.change_the_model(written="functions")
        program = self.program.pruned()
        sites = (
            x for name in program.names for x in self.editor.registry.catalog[name].own_sites()
        )
        is_slow = any("image_preprocessing" in site.file for site in sites)
        if self.names or not self.chance(self.rewriting * (_SHARE_OF_SLOW if is_slow else 1)):
            return program
        return rewritten(program, self.editor)

    def maybe_mix_precision(self, share: float) -> None:
        if self.chance(share):
            policy = self.editor.rng.choice(_MIXED_POLICIES)
            self.program = replace(self.program, settings={"dtype_policy": policy})

    def classify(self) -> None:
        """Make the labels class indices, if the model has one output of several scores."""
        y = self.literal(self.y)
        if isinstance(y, Tensor) and y.rank == 2 and y.shape[1] > 1:
            samples, self.classes = y.shape
            indices = tuple(self.editor.rng.randrange(self.classes) for _ in range(samples))
            self.y = self.named("classes", Tensor((samples,), "int32", indices))

    def compile(self, optimizer: Object | None = None, **given: Value) -> None:
        rng, outputs = self.editor.rng, len(tensors(self.literal(self.y)))

        def for_each_output(draw: list[Value]) -> Value:
            return self._by_name_or_not(map_each(Ref, self.y, lambda _, __: rng.choice(draw)))

        loss = CLASSIFYING_LOSS if self.classes else rng.choice(LOSSES)
        args: Arguments = {
            "loss": for_each_output(LOSSES) if outputs > 1 and self.chance(0.5) else loss
        }
        args["optimizer"] = optimizer or rng.choice((PLAIN_OPTIMIZER, _MOMENTUM, _MOMENTUM, _ADAM))
        if self.chance(0.5 if outputs > 1 else 0.1):
            args["loss_weights"] = for_each_output([0.5, 2.0, 0.0])
        for name in (name for name in ("metrics", "weighted_metrics") if self.chance(0.25)):
            args[name] = for_each_output([["accuracy"]] if self.classes else [[m] for m in METRICS])
        self.do("compile", **args | given)

    def feed(self, method: str, **given: Value) -> Step:
        """Call an entry point on the model's data."""
        rng = self.editor.rng
        if self.classes and self.chance(0.6):
            weights = rng.choices((0.5, 3.0, None), k=self.classes)
            given = {"class_weight": weights if any(weights) else None} | given
        if isinstance(self.y, list | dict) and self.chance(0.5):

            def weight(_: object, y: Tensor) -> Ref:
                return self.named("weights", Tensor(y.shape[:1]))

            weights = self._by_name_or_not(map_tensors(self.literal(self.y), weight))
            given = {"sample_weight": weights} | given
        data = {"x": self.x, "inputs": self.x, "y": self._by_name_or_not(self.y)}
        step = self.do(method, **data | given)
        if step.args.get("source") in NOT_DENSE:
            self._thin_out_the_inputs()
        return step

    def _thin_out_the_inputs(self) -> None:
        """Sparse data stores few of its elements, and of some samples none."""
        for ref in find(Ref, self.x).values():
            step = self.program.by_name[ref.name]
            x = step.args["value"]
            kept = np.array([self.chance(_DENSITY) for _ in range(x.size)]).reshape(x.shape)
            thin = with_data(x, array(x) * kept)
            self.program = put(self.program, (self.program.index(step), "value"), thin)


def _nested(refs: list[Ref], stem: str, depth: int) -> Value:
    """Put them into so many levels of dicts, in reverse order of the keys, which Keras sorts."""
    if not depth:
        return refs[0] if len(refs) == 1 else refs
    parts = [*refs[:-2], _nested(refs[-2:], "part", depth - 1)] if depth > 1 else refs
    return {f"{stem}_{len(parts) - index}": part for index, part in enumerate(parts)}
