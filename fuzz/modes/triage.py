"""`kerasfuzz minimize` and `kerasfuzz triage`: the engine's investigation, for the user's cases."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from corpus.errors import InputError, ToolError
from fuzz.engine import filing
from fuzz.engine.confirmation import confirm
from fuzz.engine.investigation import Investigated, investigate
from fuzz.engine.judge import Judge
from fuzz.engine.output import read_stats
from fuzz.executor.workers import Workers
from fuzz.modes.replay import replay_case
from fuzz.modes.sources import Skipped, Source
from fuzz.oracles.trial import Trial
from triage.findings import Findings
from triage.harm import harm
from triage.report import Report


def last_runs(findings: Findings) -> set[str]:
    new = read_stats(findings.out).get("new")
    return findings.recent(new if isinstance(new, dict) else ())


def as_json(report: Report, recent: Collection[str]) -> dict[str, Any]:
    keys = {"id", "aliases", "kind", "title", "target", "targets", "backends", "status"}
    keys |= {"url", "reason", "hits", "found", "suspects"}
    return report.model_dump(include=keys) | {
        "harm": harm(report).reason,
        "new": report.id in recent,
    }


def minimized(workers: Workers, source: Source, seconds: float) -> Investigated:
    try:
        failures = replay_case(Trial(workers, source.load(workers), workers.backends))
    except Skipped as reason:
        raise ToolError(f"nothing ran: {source.path}: {reason}") from None
    if not failures:
        backends = ", ".join(workers.backends)
        raise InputError(f"{source.path}: passes on {backends}, so there is nothing to minimize")
    return investigate(Judge(workers), failures[0], math.inf, seconds)


def file_case(workers: Workers, source: Source, findings: Findings) -> Iterator[str]:
    """File each failure of a case, and yield what became of it."""
    try:
        failures = replay_case(Trial(workers, source.load(workers), workers.backends))
    except Skipped as reason:
        yield f"skipped: {reason}"
        return
    if not failures:
        yield "passes"
    for failure in failures:
        done = investigate(judge := Judge(workers), failure)
        filed = filing.add_to_known(findings, workers, done)
        filed = filed or filing.file(findings, workers, confirm(judge, done))
        yield {
            "new": f"filed as {filed.report.id}",
            "unconfirmed": f"not filed: its {failure.kind} does not show outside the workers",
        }.get(filed.outcome, f"the same finding as {filed.report.id}")
