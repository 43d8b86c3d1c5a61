"""Where a program's models can run, and the plainest program that shows whether its data fits."""

from collections.abc import Sequence
from dataclasses import replace

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.models import FORMATS
from kerasfuzz.corpus.program import COPIES, Program, Step
from kerasfuzz.corpus.training import ENTRY_POINTS, ESSENTIALS

LEARNING = ("train_on_batch", "fit")


def _can_run(backend: Backend, step: Step) -> bool:
    """Say whether Keras documents the step for that backend."""
    if step.api.startswith("keras.distribution."):  # Only the CPU splits into a mesh's devices.
        return backend.distributes and backend.is_on_cpu
    if step.method == "export":
        return step.args.get("format", FORMATS[0]) in backend.export_formats
    return backend.has_gradients or not (step.method in LEARNING or step.api == "keras.RematScope")


def able(program: Program, backends: Sequence[str]) -> list[Backend]:
    return [x for x in map(Backend, backends) if all(_can_run(x, s) for s in program.model_steps)]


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
