"""Runs a stored case through every oracle, and trusts only what a clean process shows too."""

from corpus.failure import Failure
from fuzz.oracles.check import ORACLES, check
from fuzz.oracles.trial import Trial
from triage.report import Report


def _confirmed(trial: Trial, failures: list[Failure]) -> list[Failure]:
    """Only JAX's short cut, the trace, changes what a script can do: rerun its failures without."""
    traced = [each for each in trial.backends if each.startswith("jax")]
    doubtful = {
        f.oracle
        for f in failures
        if set(traced) & {*f.backends, *f.witnesses}
        and len(f.backends) < max(len(trial.backends), 2)
    }
    if not doubtful:
        return failures
    again = check(Trial(trial.workers, trial.case, trial.backends, clean=traced), doubtful).failures
    return [failure for failure in failures if failure.oracle not in doubtful] + again


def replay_case(trial: Trial, one_kind_a_backend: bool = True) -> list[Failure]:
    failures = _confirmed(trial, check(trial, ORACLES, one_kind_a_backend).failures)
    return sorted(failures, key=lambda failure: failure.rank)


def still_shows(trial: Trial, report: Report) -> list[Failure] | None:
    """Return the failures that repeat `report`'s, or None if this trial cannot tell."""
    again = trial.variant(trial.case)
    found = check(again, [report.oracle] if report.oracle in ORACLES else ORACLES).failures
    same = [f for f in found if f.kind == report.kind and set(f.backends) & set(report.backends)]
    # If the case now fails before that oracle gets its turn, the finding may be hidden behind it.
    is_hidden = (
        report.oracle != "errors"
        and report.validity == "valid"
        and not set(report.backends) <= set(again.answering)
    )
    has_run = {*report.backends, *report.witnesses} <= set(trial.backends)
    is_excused = any(rule == "environment" for rule, _ in again.excused)
    return same if same or (has_run and not is_hidden and not is_excused) else None
