"""Runs a stored case through every oracle, and trusts only what a clean process shows too."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.backends import by_cost
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.validation import read_as_text, usable
from kerasfuzz.fuzz.engine.confirmation import Confirmed, write_repro
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.fixes import confirmed, leftovers
from kerasfuzz.fuzz.modes.scripts import stored
from kerasfuzz.fuzz.modes.scripts.examination import ScriptFinding, examine
from kerasfuzz.fuzz.modes.scripts.reducing import Reduced
from kerasfuzz.fuzz.modes.scripts.reporting import report_of
from kerasfuzz.fuzz.modes.sources import BadCase, Skipped, Source
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.errors import accidental_errors
from kerasfuzz.fuzz.oracles.expected import ENVIRONMENT
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.models.entry_points import accepted
from kerasfuzz.fuzz.oracles.table import EVERY_ORACLE, ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.joining import holder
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
    # If the finding's own case passes: another of its cases that fails, or a new one like it.
    remnant: Report | Confirmed | None = None
    # What fails there in another way, and no finding explains.
    new: list[Confirmed] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        """What has become of the source's finding."""
        if self.remnant:
            return "partly fixed"
        return {True: "still failing", False: "fixed", None: "could not tell"}[self.shows_finding]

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
        line |= {"finding": self.verdict} if self.source.report else {}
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


def _shown_quickly(workers: Workers, case: Program, report: Report) -> list[Failure]:
    """Run only the finding's oracle, on the fewest backends that can show it."""
    at_fault = [each for each in report.backends if each in workers.backends]
    backends = [*by_cost(at_fault)[:1], *(x for x in report.witnesses if x in workers.backends)]
    if not at_fault or report.oracle not in EVERY_ORACLE:
        return []
    found = judge(Trial(workers, case, list(dict.fromkeys(backends))), [report.oracle])
    return [x for x in found if x.kind == report.kind and set(x.backends) & set(at_fault)]


def other_cases_shown(
    trial: Trial, report: Report
) -> Iterator[tuple[Report, list[Failure] | None]]:
    """Yield each of the finding's other cases, with what `still_shows` says of it."""
    for case in (each for each in report.other_cases if not each.is_a_script):
        for program in usable([case.minimized], trial.catalog):
            yield case, still_shows(trial.variant(program, trial.runner.workers.backends), case)


def _reviewed(replayed: Replayed, findings: Findings, report: Report, trial: Trial) -> Replayed:
    """The finding's own case has passed. That alone does not make it fixed."""
    on, is_sure = Judge(trial.runner.workers), True
    unexplained = (each for each in replayed.failures if not findings.explaining(each))
    new = list(filter(None, (confirmed(on, each) for each in unexplained)))
    for case, shown in other_cases_shown(trial, report):
        if shown:
            failures = [*shown, *replayed.failures]
            return replace(replayed, outcome="finding", failures=failures, remnant=case, new=new)
        is_sure &= shown is not None
    left = leftovers(on, findings, report, trial)
    replayed = replace(replayed, remnant=left.remnant, new=new + left.new)
    if found := [each.failure for each in (left.remnant, *left.new) if each]:
        replayed = replace(replayed, outcome="finding", failures=[*found, *replayed.failures])
    return replayed if is_sure else replace(replayed, shows_finding=None)


def replay_source(
    workers: Workers, source: Source, findings: Findings | None = None, is_brief: bool = False
) -> Replayed:
    """`findings` are only read. If it `is_brief`, a finding that still shows gets no more runs."""
    try:
        if source.is_script:
            return _replay_script(workers, source)
        case = source.load(workers)
    except Skipped as reason:
        return Replayed(source, "skipped", str(reason))
    except BadCase as error:
        return Replayed(source, "error", str(error))
    report = source.report
    if report and is_brief and (failures := _shown_quickly(workers, case, report)):
        return Replayed(source, "finding", failures=failures, shows_finding=True)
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
    replayed = Replayed(source, outcome, "", failures, expected, entries, refused, shows, as_text)
    if findings and report and new_status(report, shows) == "fixed":
        return _reviewed(replayed, findings, report, trial)
    return replayed


def new_status(report: Report, shows_finding: bool | None) -> str | None:
    if shows_finding is None or report.status in ("ignored", "flaky"):
        return None
    if shows_finding:
        return "regressed" if report.status == "fixed" else None
    return None if report.status == "fixed" else "fixed"


def record(findings: Findings, workers: Workers, replayed: Replayed) -> list[Report]:
    """Bring the source's finding up to date, and return those that are filed as new."""
    if not (report := replayed.source.report):
        return []
    remnant = replayed.remnant
    if isinstance(remnant, Confirmed):
        repro = write_repro(workers, remnant.failure)
        remnant = findings.add_case(report.id, remnant.report, repro).other_cases[-1]
    if remnant:
        findings.lead_with(report.id, remnant)
    elif status := new_status(report, replayed.shows_finding):
        findings.change(report.id, status=status)
    # By itself, so that it does not reopen what has just been fixed.
    fresh = (each for each in replayed.new if not holder(findings, each.report))
    return [findings.add(each.report, write_repro(workers, each.failure)) for each in fresh]
