"""The one path by which a minimized failure becomes a finding."""

from dataclasses import dataclass
from typing import Literal

from corpus.store import Store
from fuzz.engine.confirmation import Confirmed, write_repro
from fuzz.executor.workers import Workers
from triage.findings import Findings
from triage.report import Report


@dataclass(frozen=True)
class Filed:
    outcome: Literal["new", "known", "regressed", "unconfirmed"]
    report: Report


def add_to_known(findings: Findings, report: Report, repro: str | None = None) -> Filed | None:
    """Count `report` towards the finding that it repeats. Only a better one needs confirming."""
    if repro is None and findings.would_improve(report):
        return None
    known = findings.add_to_known(report, repro)
    if known and known.status == "fixed":
        return Filed("regressed", findings.change(known.id, status="regressed"))
    return Filed("known", known) if known else None


def file(findings: Findings, workers: Workers, confirmed: Confirmed, hits: int = 1) -> Filed:
    report = confirmed.report.model_copy(update={"hits": hits})
    if not confirmed.is_real:
        Store(findings.out / "unconfirmed").add(report.minimized)
        return Filed("unconfirmed", report)
    repro = write_repro(workers, confirmed.failure)
    # Another job may have filed the same cause in the meantime.
    return add_to_known(findings, report, repro) or Filed("new", findings.add(report, repro))
