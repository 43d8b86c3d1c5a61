"""`kerasfuzz issue` and `kerasfuzz mark`: what a person does with a finding."""

from pathlib import Path

from corpus.errors import InputError, did_you_mean
from corpus.files import write_whole
from triage.findings import Findings
from triage.regression_test import as_pytest
from triage.report import Report

# The detail that each mark needs.
_DETAILS = {"filed": "url", "ignored": "reason", "new": ""}


def write_draft(findings: Findings, report: Report, with_test: bool) -> Path | None:
    """Bring issue.md up to date. Return the regression test's path, if one is wanted."""
    repro = findings.repro(report)
    findings.redraft(report.id)
    if not with_test:
        return None
    name, test = as_pytest(report, repro)
    write_whole(path := findings.folder / report.id / name, test)
    return path


def marked(status: str, detail: str) -> dict[str, str | None]:
    """Return the fields that a mark changes. An issue stays filed when its finding is ignored."""
    if status not in _DETAILS:
        hint = did_you_mean(status, _DETAILS) or f"; one of {', '.join(_DETAILS)}"
        raise InputError(f"unknown status {status!r}{hint}")
    if (needed := _DETAILS[status]) and not detail.strip():
        raise InputError(f"marking a finding {status} needs the {needed}, after the status")
    return {"status": status, "reason": None} | ({needed: detail} if needed else {"url": None})
