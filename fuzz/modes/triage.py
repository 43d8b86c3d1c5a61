"""`kerasfuzz minimize` and `kerasfuzz triage`: the engine's investigation, for the user's cases."""

import math
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from corpus.api import Site
from corpus.errors import InputError, ToolError
from corpus.failure import Failure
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


def _failures(workers: Workers, source: Source) -> list[tuple[Failure, Site | None]]:
    """A script's come with their lines."""
    if source.is_script:
        return [(each.failure, each.line) for each in source.examine_script(workers)]
    trial = Trial(workers, source.load(workers), workers.backends)
    return [(failure, None) for failure in replay_case(trial)]


def minimized(workers: Workers, source: Source, seconds: float) -> tuple[Investigated, Site | None]:
    try:
        failures = _failures(workers, source)
    except Skipped as reason:
        raise ToolError(f"nothing ran: {source.path}: {reason}") from None
    if not failures:
        backends = ", ".join(workers.backends)
        raise InputError(f"{source.path}: passes on {backends}, so there is nothing to minimize")
    failure, line = failures[0]
    return investigate(Judge(workers), failure, math.inf, seconds), line


def file_case(
    workers: Workers, source: Source, findings: Findings
) -> Iterator[tuple[str, Report | None]]:
    """File each failure of a case, and yield what became of it, with its finding."""
    try:
        failures = _failures(workers, source)
    except Skipped as reason:
        yield f"skipped: {reason}", None
        return
    if not failures:
        yield "passes", None
    for failure, line in failures:
        done = investigate(judge := Judge(workers), failure)
        filed = filing.add_to_known(findings, workers, done)
        filed = filed or filing.file(findings, workers, confirm(judge, done))
        where = f"line {line.line} of {Path(line.file).name}: " if line else ""
        if filed.outcome == "unconfirmed":
            yield f"{where}not filed: its {failure.kind} does not show outside the workers", None
        else:
            verb = "filed" if filed.outcome == "new" else "the same finding"
            yield f"{where}{verb} as {filed.report.id}", filed.report
