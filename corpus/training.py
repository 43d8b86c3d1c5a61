"""How a program trains its model: the steps that say so, and the calls that they come to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import NoneType
from typing import Self

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.blocks import has_habit
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.models import FORMATS
from kerasfuzz.corpus.program import COPIES, Program, Step
from kerasfuzz.corpus.sources import NOT_DENSE
from kerasfuzz.corpus.values import (
    Arguments,
    Function,
    Object,
    Ref,
    Tensor,
    Value,
    find,
    map_each,
    tensors,
)

# Each entry point that splits the data, after the one that takes the data whole.
ENTRY_POINTS = ("predict_on_batch", "predict", "test_on_batch", "evaluate", "train_on_batch", "fit")
ON_ONE_BATCH = dict(zip(ENTRY_POINTS[1::2], ENTRY_POINTS[::2], strict=True))
SCORING, LEARNING = ENTRY_POINTS[2:], ENTRY_POINTS[4:]
SAVING = ("save", "save_weights")
# The layer, loss and optimizer of the plainest model, which say nothing about a failure.
PLAIN_LOSS, SGD = "keras.losses.MeanSquaredError", "keras.optimizers.SGD"
PLAIN_APIS = ("keras.layers.Dense", PLAIN_LOSS, SGD)
# The arguments without which a step that needs a model makes no sense. The others are options.
ESSENTIALS = ("inputs", "outputs", "x", "y", "loss", "filepath", "model", "weights", "schedule")
# The arguments that have a part for each of a model's outputs.
BY_OUTPUT = ("outputs", "y", "sample_weight", "loss", "loss_weights", "metrics", "weighted_metrics")
# The arguments of a loss that nobody trains, and that lack the axis of the classes.
LABELS_AND_WEIGHTS = ("y_true", "target", "sample_weight")
_OF_ONE_FIT = {
    "": {"inputs", "outputs"},
    "compile": {"loss", "metrics", "optimizer"},
    "fit": {"x", "y", "sample_weight", "batch_size"},
}


def is_one_fit(program: Program) -> bool:
    """Say whether it makes a model of one output, and only compiles and fits that, plainly."""
    steps = program.model_steps
    return (
        [step.method for step in steps] == list(_OF_ONE_FIT)
        and all(step.args.keys() <= _OF_ONE_FIT[step.method] for step in steps)
        and isinstance(steps[0].args.get("outputs"), Ref)
        and not isinstance(steps[0].args["inputs"], dict)
    )


def captured(program: Program) -> set[Ref]:
    """Return the named tensors that the calls take, and that are no input of any model."""
    ends = [step.args["inputs"] for step in program.models]
    taken = {
        ref for call in program.calls for ref in call.refs if program.by_name[ref.name].is_literal
    }
    return taken - set(find(Ref, ends).values())


@dataclass(frozen=True)
class Training:
    """A program's first model, with the last steps that compile one and that feed one."""

    model: Step
    compiling: Arguments
    entry: Step

    @classmethod
    def of(cls, program: Program) -> Self | None:
        """Tensors are written where they are used."""
        steps = program.inlined().model_steps
        entries = [step for step in steps if step.method in ENTRY_POINTS]
        compiled = [{}, *(step.args for step in steps if step.method == "compile")]
        is_whole = entries and steps[0].verb == "model"
        return cls(steps[0], compiled[-1], entries[-1]) if is_whole else None

    @property
    def leading_sizes(self) -> set[int]:
        return {x.shape[0] if x.rank else 0 for x in tensors(self.model.args["inputs"]).values()}

    def objectives(self, output: Tensor, catalog: Catalog) -> list[Call] | None:
        """Return the loss and each metric as a call on `output`, unless one is only named."""
        metrics, data = self.compiling.get("metrics", []), self.entry.args
        parts = [self.compiling.get("loss"), *(metrics if isinstance(metrics, list) else [None])]
        if "y" not in data or not all(isinstance(part, Object | Function) for part in parts):
            return None
        calls: list[Call] = []
        for part in filter(None, parts):
            api = catalog[part.name]
            names = (parameter.name for parameter in api.call)
            args = dict(zip(names, (data["y"], replace(output, static=None)), strict=False))
            if not calls and "sample_weight" in data and "sample_weight" in api.parameters:
                args["sample_weight"] = data["sample_weight"]
            calls.append(Call(api, getattr(part, "init", {}), args))
        return calls


def _can_run(backend: Backend, step: Step) -> bool:
    """Say whether Keras documents the step for that backend."""
    if step.api.startswith("keras.distribution."):  # Only the CPU splits into a mesh's devices.
        return backend.distributes and backend.is_on_cpu
    if step.method == "export":
        return step.args.get("format", FORMATS[0]) in backend.export_formats
    return backend.has_gradients or not (step.method in LEARNING or step.api == "keras.RematScope")


def able(program: Program, backends: Sequence[str]) -> list[Backend]:
    return [x for x in map(Backend, backends) if all(_can_run(x, s) for s in program.model_steps)]


def output_names(program: Program) -> list[str]:
    """Return those of a list of outputs, if each comes from a layer that was given a name."""
    model = program.models[0]
    outputs = model.args["outputs"] if isinstance(model.args["outputs"], list) else []
    layers = [program.by_name.get(program.by_name[ref.name].receiver) for ref in outputs]
    names = [layer and layer.args.get("name") for layer in layers]
    is_flat = model.args.keys() <= {"inputs", "outputs"}
    return list(map(str, names)) if is_flat and all(names) and len(set(names)) == len(names) else []


def by_position(program: Program) -> Program:
    """Give as lists what is given by the names of the outputs."""
    names = output_names(program)

    def listed(value: Value) -> Value:
        is_by_name = names and isinstance(value, dict) and value.keys() == set(names)
        return [value[name] for name in names] if is_by_name else value

    def changed(step: Step) -> Step:
        args = {name: listed(x) if name in BY_OUTPUT else x for name, x in step.args.items()}
        if isinstance(held_out := args.get("validation_data"), tuple):
            args["validation_data"] = (*held_out[:1], *map(listed, held_out[1:]))
        return replace(step, args=args)

    return program.with_steps(changed(s) if s in program.model_steps else s for s in program.steps)


def _with_every_input(given: Value, model: Step) -> Value:
    own = find(Ref, model.args["inputs"])
    return map_each(NoneType, given, lambda at, _: own.get(at))


def plainest(program: Program) -> Program:
    """Keep the first model and its entry points, with only the arguments that they must have."""
    program = by_position(program)
    model = program.models[0]
    steps = []
    for step in program.steps:
        is_of_a_model = step in program.model_steps
        if step.method == "export":
            step = replace(step, method="predict_on_batch")
        elif step.method == "stateless_call":
            step = replace(step, method="")
        is_an_entry = step.receiver and step.method in ("", "compile", *ENTRY_POINTS)
        if is_of_a_model and (is_an_entry or step is model):
            args = {
                name: _with_every_input(value, model) if name in ("x", "inputs") else value
                for name, value in step.args.items()
                if name in ESSENTIALS and name != "filepath"
            }
            is_of_a_copy = step.receiver and program.api_of(step) in COPIES
            steps.append(
                replace(step, args=args, receiver=model.name if is_of_a_copy else step.receiver)
            )
        elif not is_of_a_model and not (step.method and step.method != "adapt"):
            steps.append(step)
    return program.with_steps(steps).pruned()


def has_code_for_each_backend(program: Program) -> bool:
    """Each backend's trainer has its own way to build a model, and to iterate its data."""
    is_fed = any(
        "lengths" in s.args or s.args.get("source") in NOT_DENSE for s in program.model_steps
    )
    return is_fed or has_habit(program, "late", "train_step", "gradient")
