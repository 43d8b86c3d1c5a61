"""How a program trains its model: the steps that say so, and the calls that they come to."""

from dataclasses import dataclass, replace
from typing import Self

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.values import Arguments, Function, Object, Ref, Tensor, find, tensors

# Each entry point that splits the data, after the one that takes the data whole.
ENTRY_POINTS = ("predict_on_batch", "predict", "test_on_batch", "evaluate", "train_on_batch", "fit")
ON_ONE_BATCH = dict(zip(ENTRY_POINTS[1::2], ENTRY_POINTS[::2], strict=True))
# The layer, loss and optimizer of the plainest model, which say nothing about a failure.
PLAIN_APIS = ("keras.layers.Dense", "keras.losses.MeanSquaredError", "keras.optimizers.SGD")
# The arguments without which a step that needs a model makes no sense. The others are options.
ESSENTIALS = ("inputs", "outputs", "x", "y", "loss", "filepath", "model", "weights", "schedule")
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
    ends = [step.args["inputs"] for step in program.steps if step.verb == "model"]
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
