"""The one path by which a minimized failure becomes a finding, or a case of one."""

from dataclasses import dataclass
from typing import Literal

from kerasfuzz.corpus.store import Store
from kerasfuzz.fuzz.engine.confirmation import Confirmed, write_repro
from kerasfuzz.fuzz.engine.investigation import Investigated
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.joining import absorb, holder, homes, join, lead_with_its_like, unite
from kerasfuzz.triage.report import Report


@dataclass(frozen=True)
class Filed:
    outcome: Literal["new", "joined", "known", "in the baseline", "regressed", "unconfirmed"]
    report: Report


def as_a_repeat(findings: Findings, done: Investigated) -> Filed | None:
    """Count a failure whose like a finding has already. Any other needs confirming."""
    if not (known := holder(findings, done.report)):
        return None
    return Filed("known", findings.update(known.id, lambda own: absorb(own, done.report)))


def file(findings: Findings, workers: Workers, confirmed: Confirmed, hits: int = 1) -> Filed:
    report = confirmed.report.model_copy(update={"hits": hits})
    if not confirmed.is_real:
        Store(findings.out / "unconfirmed").add(report.minimized)
        return Filed("unconfirmed", report)
    repro = write_repro(workers, confirmed.failure)
    if not confirmed.inner:
        return file_report(findings, report, repro)
    cause = file(findings, workers, confirmed.inner)
    return Filed(cause.outcome, join(findings, cause.report.id, report, [repro]))


def _joined(findings: Findings, known: Report, report: Report, repro: str) -> Filed:
    now = join(findings, known.id, report, [repro])
    if now.status == "fixed":
        lead_with_its_like(findings, now.id, report)
        return Filed("regressed", findings.change(now.id, status="regressed"))
    return Filed("joined" if len(now.cases) > len(known.cases) else "known", now)


def file_report(findings: Findings, report: Report, repro: str) -> Filed:
    same = homes(findings, report)
    if not any(map(findings.is_settled, same)) and (marked := findings.baseline.marked(report)):
        if known := findings.named(marked.id):
            return _joined(findings, known, report, repro)
        return Filed("in the baseline", findings.add(marked, repro))
    if not same:
        return Filed("new", findings.add(report, repro))
    for other in same[1:]:
        unite(findings, same[0].id, other.id)
    return _joined(findings, findings.reports[same[0].id], report, repro)
