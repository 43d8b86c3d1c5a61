"""The one path by which a minimized failure becomes a finding."""

from dataclasses import dataclass
from typing import Literal

from kerasfuzz.corpus.store import Store
from kerasfuzz.fuzz.engine.confirmation import Confirmed, write_repro
from kerasfuzz.fuzz.engine.investigation import Investigated
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import Report


@dataclass(frozen=True)
class Filed:
    outcome: Literal["new", "known", "in the baseline", "regressed", "unconfirmed"]
    report: Report


def _joined(findings: Findings, report: Report, repro: str, is_confirmed: bool) -> Filed | None:
    if not (known := findings.add_to_known(report, repro if is_confirmed else None)):
        return None
    findings.keep_member(known.id, repro)
    if known.status == "fixed":
        return Filed("regressed", findings.change(known.id, status="regressed"))
    return Filed("known", known)


def add_to_known(findings: Findings, workers: Workers, done: Investigated) -> Filed | None:
    """Count a failure towards the finding that it repeats. Only a better one needs confirming."""
    if findings.would_improve(done.report):
        return None
    return _joined(findings, done.report, write_repro(workers, done.failure), is_confirmed=False)


def file(
    findings: Findings,
    workers: Workers,
    confirmed: Confirmed,
    hits: int = 1,
    baseline: Baseline | None = None,
) -> Filed:
    report = confirmed.report.model_copy(update={"hits": hits})
    if not confirmed.is_real:
        Store(findings.out / "unconfirmed").add(report.minimized)
        return Filed("unconfirmed", report)
    return file_report(findings, report, write_repro(workers, confirmed.failure), baseline)


def file_report(
    findings: Findings, report: Report, repro: str, baseline: Baseline | None = None
) -> Filed:
    # Another job may have filed the same cause in the meantime.
    if known := _joined(findings, report, repro, is_confirmed=True):
        return known
    if baseline and (marked := baseline.marked(report)):
        return Filed("in the baseline", findings.add(marked, repro))
    return Filed("new", findings.add(report, repro))
