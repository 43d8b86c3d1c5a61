"""A case that a user brings passes only if it runs, or if Keras refuses it on purpose.

A campaign does not ask this: most programs of doubtful validity die so, and tell nothing of Keras.
"""

from dataclasses import replace

from kerasfuzz.corpus.failure import Error, Failure
from kerasfuzz.corpus.models import model_script
from kerasfuzz.fuzz.oracles.models.running import able
from kerasfuzz.fuzz.oracles.models.verdicts import blaming, culprit
from kerasfuzz.fuzz.oracles.trial import Trial

_WANTED = "A result, or an error raised by Keras that names the problem."


def _judged(trial: Trial) -> list[str]:
    """A backend is not asked to run a model if Keras does not offer all its steps there."""
    running = able(trial.program, trial.backends)
    return [each for each in trial.backends if each in running or trial.plain(each).error]


def accidental_errors(trial: Trial) -> dict[str, Error]:
    raised = {backend: trial.first_error(backend) for backend in _judged(trial)}
    return {b: e for b, e in raised.items() if e and not (e.deliberate or e.is_ours)}


def _leak(trial: Trial, backend: str, error: Error) -> Failure:
    is_in_a_model = not trial.plain(backend).error
    script = model_script(trial.program, trial.catalog) if is_in_a_model else trial.script
    failure = trial.raised("leak", backend, error, script, _WANTED)
    failure = replace(failure, repro=replace(failure.repro, allows_refusal=True))
    return blaming(failure, culprit(trial, error)) if is_in_a_model else failure


def accidents(trial: Trial) -> list[Failure]:
    """What fails before any model is for `errors` to judge, once the validity is known."""
    failures = [
        _leak(trial, backend, error)
        for backend, error in accidental_errors(trial).items()
        if trial.label.validity == "unknown" or not trial.plain(backend).error
    ]
    return trial.merged(failures, _judged(trial))
