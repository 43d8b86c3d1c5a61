"""The calls that a program with a model is made of, and which of them to blame."""

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error
from kerasfuzz.corpus.models import stage_of
from kerasfuzz.corpus.program import Step
from kerasfuzz.corpus.training import SGD
from kerasfuzz.corpus.values import Object, find
from kerasfuzz.fuzz.oracles.trial import Trial


def call_of(trial: Trial, step: Step) -> Call:
    """Return the call that a step is, or for a layer's method the call of that layer."""
    layers = zip(trial.program.calls, trial.calls, strict=True)
    of_its_layer = (call for each, call in layers if each.receiver == step.receiver)
    return trial.model_calls.get(step.name) or next(of_its_layer, trial.call)


def _compiled_with(trial: Trial) -> list[Call]:
    """Return the callbacks, and then the losses, metrics and optimizers."""
    objects = find(Object, [step.args for step in trial.program.model_steps]).values()
    callbacks = [call for call in trial.model_calls.values() if call.api.family == "callbacks"]
    return callbacks + [Call(trial.catalog[each.name], each.init) for each in objects]


def culprit(trial: Trial, error: Error) -> Call:
    """Blame the innermost part whose own code was running, or else the step that raised."""
    parts = (*trial.calls, *_compiled_with(trial))
    by_file = {site.file: call for call in parts for site in call.api.own_sites()}
    inner = (by_file[frame.file] for frame in reversed(error.frames) if frame.file in by_file)
    steps = [step for step in trial.program.model_steps if stage_of(step) == error.stage]
    return next(inner, call_of(trial, steps[-1]) if steps else trial.call)


def least_ordinary(trial: Trial) -> Call:
    """In a minimized program, that is the likeliest to be at fault."""
    parts = (
        x for x in _compiled_with(trial) if x.api.family == "callbacks" or x.api.kind == "optimizer"
    )
    doing = [s for s in trial.program.model_steps if s.method not in ("compile", "get_weights")]
    return next((x for x in parts if x.target != SGD), call_of(trial, doing[-1]))
