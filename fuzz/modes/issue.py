"""`kerasfuzz issue` and `kerasfuzz mark`: what a person does with a finding."""

from datetime import UTC, datetime
from pathlib import Path

from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.regression_test import as_pytest
from kerasfuzz.triage.report import Report

# The detail that each mark needs.
_DETAILS = {"filed": "url", "ignored": "reason", "new": ""}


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
