"""Runs a stored case through every oracle, and trusts only what a clean process shows too."""

from dataclasses import dataclass, field
from typing import Any

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.validation import read_as_text
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.scripts import stored
from kerasfuzz.fuzz.modes.scripts.examination import ScriptFinding, examine
from kerasfuzz.fuzz.modes.scripts.reducing import Reduced
from kerasfuzz.fuzz.modes.scripts.reporting import report_of
from kerasfuzz.fuzz.modes.sources import BadCase, Skipped, Source
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.errors import accidental_errors
from kerasfuzz.fuzz.oracles.expected import ENVIRONMENT
from kerasfuzz.fuzz.oracles.models.entry_points import accepted
from kerasfuzz.fuzz.oracles.table import EVERY_ORACLE, ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.report import Report

_OF_A_SCRIPT = {"kind", "target", "backends", "validity", "notes"}


def _confirmed(trial: Trial, failures: list[Failure]) -> list[Failure]:
    """Only JAX's short cut, the trace, changes what a script can do: rerun its failures without."""
    traced = [each for each in trial.backends if each.runs_in_one_trace]
    doubtful = {
        f.oracle
        for f in failures
        if set(traced) & {*f.backends, *f.witnesses}
        and len(f.backends) < max(len(trial.backends), 2)
    }
    if not doubtful:
        return failures
    again = check(
        Trial(Runner(trial.runner.workers, clean=traced), trial.program, trial.backends), doubtful
    )
    return [failure for failure in failures if failure.oracle not in doubtful] + again


def replay_case(trial: Trial, one_kind_a_backend: bool = True) -> list[Failure]:
    failures = _confirmed(trial, check(trial, ORACLES, one_kind_a_backend))
    failures = failures or _confirmed(trial, check(trial, ["accidents"]))
    return sorted(failures, key=lambda failure: failure.rank)


def still_shows(trial: Trial, report: Report) -> list[Failure] | None:
    """Return the failures that repeat `report`'s, or None if this trial cannot tell."""
    again = trial.variant(trial.program)
    found = check(again, [report.oracle] if report.oracle in EVERY_ORACLE else ORACLES)
    same = [f for f in found if f.kind == report.kind and set(f.backends) & set(report.backends)]
    # If the case now fails before that oracle gets its turn, the finding may be hidden behind it.
    is_hidden = (
        report.oracle != "errors"
        and report.validity == "valid"
        and not set(report.backends) <= set(again.answering)
    )
    has_run = {*report.backends, *report.witnesses} <= set(trial.backends)
    is_excused = any(rule == ENVIRONMENT.name for rule, _ in again.log.excused)
    return same if same or (has_run and not is_hidden and not is_excused) else None


@dataclass
class Replayed:
    source: Source
    outcome: str
    reason: str = ""
    failures: list[Failure] = field(default_factory=list)
    expected: list[str] = field(default_factory=list)
    entry_points: dict[str, dict[str, bool]] = field(default_factory=dict)
    # By backend, what Keras raised on purpose on a case that breaks no promise.
    refused: dict[str, str] = field(default_factory=dict)
    # Whether the source's finding is still there; None if this replay cannot tell.
    shows_finding: bool | None = None
    # A line for each key that was read as text, where its parameter seems to take none.
    as_text: list[str] = field(default_factory=list)
    # In a script, the line of each failure.
    lines: list[Site] = field(default_factory=list)
    # A failure of a script that no case repeats.
    script_finding: Report | None = None

    def as_json(self) -> dict[str, Any]:
        backends: dict[tuple[str, str], list[str]] = {}
        for failure in self.failures:
            backends.setdefault((failure.kind, failure.target), []).extend(failure.backends)
        findings: list[dict[str, Any]] = [
            {"kind": k, "target": t, "backends": sorted(set(b))} for (k, t), b in backends.items()
        ]
        if self.script_finding:
            findings.append(self.script_finding.model_dump(include=_OF_A_SCRIPT))
        line: dict[str, Any] = {
            "case": str(self.source.path),
            "outcome": self.outcome,
            "findings": findings,
        }
        line |= {"lines": [f"{x.file}:{x.line}" for x in self.lines]} if self.lines else {}
        extras = ("reason", "expected", "entry_points", "refused", "as_text")
        return line | {key: getattr(self, key) for key in extras if getattr(self, key)}


def _refusals(trial: Trial) -> dict[str, str]:
    """No oracle runs the model of a program that is not valid, though the refusal may be there."""
    is_valid = trial.label.validity == "valid"
    raised = {b: trial.plain(b).error if is_valid else trial.first_error(b) for b in trial.backends}
    return {b: error.headline for b, error in raised.items() if error and error.deliberate}


def _shows_finding(trial: Trial, report: Report, shown: list[Failure] | None) -> bool | None:
    """A case that dies by accident where the finding was is no evidence of a fix."""
    if shown:
        return True
    return None if shown is None or accidental_errors(trial).keys() & report.backends else False


def _replay_stored_script(workers: Workers, source: Source, report: Report) -> Replayed:
    source.require_trust()
    shows, result = stored.still_fails(workers, report, source.path)
    if shows is None:
        return Replayed(source, "skipped", f"it fails in another way: {result.line}")
    outcome, found = ("finding", report) if shows else ("pass", None)
    return Replayed(source, outcome, shows_finding=shows, script_finding=found)


def _replay_script(workers: Workers, source: Source) -> Replayed:
    if source.stored:
        return _replay_stored_script(workers, source, source.stored)
    with source.bench(workers) as bench:
        verdicts = examine(bench)
    if not (verdicts and isinstance(finding := verdicts[0], ScriptFinding)):
        found = [each for each in verdicts if not isinstance(each, ScriptFinding)]
        failures, lines = [each.failure for each in found], [each.line for each in found]
        return Replayed(source, "finding" if found else "pass", failures=failures, lines=lines)
    if finding.sighting.side.keras != workers.setup.keras:
        return Replayed(source, "pass", "it fails on the installed Keras")
    report = report_of(finding, Reduced(finding.sighting), workers)
    return Replayed(source, "finding", lines=[finding.line], script_finding=report)


def replay_source(workers: Workers, source: Source) -> Replayed:
    try:
        if source.is_script:
            return _replay_script(workers, source)
        case = source.load(workers)
    except Skipped as reason:
        return Replayed(source, "skipped", str(reason))
    except BadCase as error:
        return Replayed(source, "error", str(error))
    workers.warm_up()
    trial = Trial(workers, case, workers.backends)
    failures = replay_case(trial)
    shown = still_shows(trial, source.report) if source.report else None
    failures += [f for f in shown or () if not any(f.kind == each.kind for each in failures)]
    expected = sorted({rule for rule, _ in trial.log.excused})
    refused = {} if failures else _refusals(trial)
    is_unjudged = expected if trial.label.validity == "valid" else not refused
    ran_nowhere = not trial.answering and is_unjudged
    outcome = "finding" if failures else "skipped" if ran_nowhere else "pass"
    shows = _shows_finding(trial, source.report, shown) if source.report else None
    entries, as_text = accepted(trial), read_as_text(case, trial.catalog)
    return Replayed(source, outcome, "", failures, expected, entries, refused, shows, as_text)


def new_status(report: Report, shows_finding: bool | None) -> str | None:
    if shows_finding is None or report.status in ("ignored", "flaky"):
        return None
    if shows_finding:
        return "regressed" if report.status == "fixed" else None
    return None if report.status == "fixed" else "fixed"
