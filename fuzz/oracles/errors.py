"""Judges exceptions and deaths in the program's own script, by the validity of its input."""

from dataclasses import replace

from packaging.version import Version

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Error, Failure
from kerasfuzz.fuzz.oracles.comparison import summary
from kerasfuzz.fuzz.oracles.docstrings import quoted
from kerasfuzz.fuzz.oracles.environment import is_environment
from kerasfuzz.fuzz.oracles.expected import is_undocumented_gap, is_unsupported
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.registry import DECLARED_FOR


def errors(trial: Trial) -> list[Failure]:
    raised = {each: error for each in trial.backends if (error := trial.plain(each).error)}
    failures = [_judge(trial, backend, error) for backend, error in raised.items()]
    refusing = [each for each, error in raised.items() if is_refusal(error)]
    if trial.label.validity == "invalid" and refusing:
        failures += [_accepted(trial, backend, refusing) for backend in trial.answering]
    return trial.merged(failures)


def is_refusal(error: Error) -> bool:
    never_ran = error.stage == "setup" or is_unsupported(error) or is_environment(error)
    return not (error.is_death or error.is_ours or never_ran)


def _is_a_later_feature(trial: Trial, backend: str, error: Error) -> bool:
    is_refused = error.deliberate and error.stage == "init" and trial.api.family != "user"
    return is_refused and Version(trial.workers.handshake(backend).versions["keras"]) < DECLARED_FOR


def _judge(trial: Trial, backend: str, error: Error) -> Failure | None:
    script = trial.script
    if not trial.has_layers and error.stage != "symbolic" and trial.label.validity != "invalid":
        script = script.without("symbolic")
    if error.is_death:
        return trial.raised("crash", backend, error, script, "A result, or a Python exception.")
    if trial.label.validity == "valid" and _is_a_later_feature(trial, backend, error):
        trial.excused.add(("later-feature", backend))
        return None
    if trial.label.validity == "valid":
        return _valid_input_raised(trial, trial.raised("backend-error", backend, error, script, ""))
    if trial.label.validity == "unknown" or error.deliberate:
        return None
    failure = trial.raised("leak", backend, error, script, _refusal_wanted(trial))
    was_let_through = error.stage == "call" and "symbolic" in trial.plain(backend).values
    return replace(failure, notes=("The symbolic call accepts this input.",) * was_let_through)


def _valid_input_raised(trial: Trial, failure: Failure) -> Failure:
    if failure.errors[0].stage == "symbolic":
        eager = trial.script.without("symbolic", "weights")
        if not trial.run(eager, trial.backends[0]).error:
            note = f"Only the symbolic call fails: on {trial.backends[0]}, real tensors work."
            failure = replace(failure, notes=(note,))
    if not (working := trial.answering):
        return replace(failure, expected=f"A result. {quoted(failure.call)}")
    expected = f"A result, as on {', '.join(working)}."
    needs_witness = trial.declared_label.validity != "valid"
    if is_undocumented_gap(failure):
        expected += " The docstring mentions no limit of this backend."
        needs_witness = True
    return replace(failure, expected=expected, witnesses=(working[0],) * needs_witness)


def _refusal_wanted(trial: Trial) -> str:
    return f"An error raised by Keras that names the problem ({trial.label.in_words})."


def _accepted(trial: Trial, backend: str, refusing: list[Backend]) -> Failure:
    failure = trial.failure(
        "accepted-invalid",
        backend,
        "accepted",
        actual=f"A result: {summary(trial.result(backend))}",
        expected=f"{_refusal_wanted(trial)} Not every backend accepts it.",
        script=trial.script,
        assertion='raise AssertionError("invalid input was accepted")',
    )
    return replace(failure, witnesses=(refusing[0],))
