"""`kerasfuzz issue` and `kerasfuzz mark`: what a person does with a finding."""

from datetime import UTC, datetime
from pathlib import Path

from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.fuzz.engine.investigation import investigate
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import still_shows
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.regression_test import as_pytest
from kerasfuzz.triage.report import Report

# The detail that each mark needs.
_DETAILS = {"filed": "url", "ignored": "reason", "new": ""}


def explain(workers: Workers, findings: Findings, report: Report) -> Report:
    """Add what a campaign leaves out of a minor finding, if this Keras shows it."""
    judge = Judge(workers)
    trial = judge.trial(report.minimized, workers.backends)
    if not (failures := trial and still_shows(trial, report)):
        return report
    found = investigate(judge, failures[0], goes_down=False).report
    if found.case != report.case:  # What is said must be true of the stored script.
        return report
    added = {name: getattr(found, name) for name in ("notes", "site", "suspects", "unexplained")}
    return findings.change(report.id, **added)


def write_test(findings: Findings, report: Report) -> tuple[Path, bool]:
    """Return the regression test's path, and whether it is an edited one that was kept."""
    name, test = as_pytest(report, findings.repro(report))
    return findings.folder / report.id / name, not findings.write_test(report, name, test)


def marked(status: str, detail: str) -> dict[str, str | None]:
    """Return the fields that a mark changes. An issue stays filed when its finding is ignored."""
    if status not in _DETAILS:
        hint = did_you_mean(status, _DETAILS) or f"; one of {', '.join(_DETAILS)}"
        raise InputError(f"unknown status {status!r}{hint}")
    if (needed := _DETAILS[status]) and not detail.strip():
        raise InputError(f"marking a finding {status} needs the {needed}, after the status")
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    mark = {"status": status, "reason": None, "marked": now}
    return mark | ({needed: detail} if needed else {"url": None})
