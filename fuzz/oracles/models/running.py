"""Where a program's models can run, and the plainest program that shows whether its data fits."""

from collections.abc import Sequence
from dataclasses import replace

from kerasfuzz.corpus.program import COPIES, Program, Step
from kerasfuzz.corpus.training import ENTRY_POINTS, ESSENTIALS
from kerasfuzz.fuzz.executor.backends import Backend

LEARNING = ("train_on_batch", "fit")
_TRAINERS = ("jax", "torch", "tensorflow")
_EXPORTERS = {"tf_saved_model": ("jax", "tensorflow"), "onnx": _TRAINERS, "torch": ("torch",)}


def _distributes(step: Step) -> bool:
    return step.api.startswith("keras.distribution.")


def _backends_for(step: Step) -> Sequence[str] | None:
    """Return those that Keras documents the step for, or None if it is for all."""
    if _distributes(step):
        return ("jax",)
    if step.method == "export":
        return _EXPORTERS[step.args.get("format", "tf_saved_model")]
    return _TRAINERS if step.method in LEARNING or step.api == "keras.RematScope" else None


def able(program: Program, backends: Sequence[str]) -> list[str]:
    if any(map(_distributes, program.model_steps)):  # Only the CPU splits into a mesh's devices.
        backends = [each for each in backends if Backend.parse(each).is_on_cpu]
    limits = list(filter(None, map(_backends_for, program.model_steps)))
    return [each for each in backends if all(Backend.parse(each).name in x for x in limits)]


def plainest(program: Program) -> Program:
    """Keep the first model and its entry points, with only the arguments that they must have."""
    model = next(step for step in program.steps if step.verb == "model")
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
                name: value
                for name, value in step.args.items()
                if name in (*ESSENTIALS, "optional") and name != "filepath"
            }
            is_of_a_copy = step.receiver and program.api_of(step) in COPIES
            steps.append(
                replace(step, args=args, receiver=model.name if is_of_a_copy else step.receiver)
            )
        elif not is_of_a_model and not (step.method and step.method != "adapt"):
            steps.append(step)
    return program.with_steps(steps).pruned()
