"""`kerasfuzz minimize` and `kerasfuzz triage`: the engine's investigation, for the user's cases."""

from collections.abc import Collection, Generator
from dataclasses import dataclass, replace
from typing import Any

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.script import listed
from kerasfuzz.corpus.values import tensors
from kerasfuzz.fuzz.engine import filing, tuning
from kerasfuzz.fuzz.engine.confirmation import confirm
from kerasfuzz.fuzz.engine.investigation import Investigated, investigate
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.output import read_stats
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import replay_case
from kerasfuzz.fuzz.modes.scripts.cases import Found
from kerasfuzz.fuzz.modes.scripts.examination import ScriptFinding, examine
from kerasfuzz.fuzz.modes.scripts.reducing import Listener, reduced
from kerasfuzz.fuzz.modes.scripts.reporting import files_read, report_of, repro_of
from kerasfuzz.fuzz.modes.scripts.stored import vouch_for
from kerasfuzz.fuzz.modes.sources import Source
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.harm import harm
from kerasfuzz.triage.report import Report


def last_runs(findings: Findings) -> set[str]:
    new = read_stats(findings.out).get("new")
    return findings.recent(new if isinstance(new, dict) else ())


def as_json(report: Report, recent: Collection[str]) -> dict[str, Any]:
    keys = {"id", "aliases", "kind", "title", "target", "targets", "backends", "status"}
    keys |= {"url", "reason", "hits", "found", "suspects"}
    return report.model_dump(include=keys) | {
        "harm": harm(report).reason,
        "new": report.id in recent,
        "other_cases": [{"title": x.title, "script": x.script_name} for x in report.other_cases],
    }


@dataclass(frozen=True)
class Shrunk:
    """A failure in its smallest form."""

    report: Report
    is_fixed_point: bool
    # The user's line, if it comes from a script.
    line: Site | None = None
    # For a case, and else the text of a reduced script.
    case: Investigated | None = None
    repro: str = ""
    # What of the user's data the failure needs, in words.
    data: str = ""
    was_interrupted: bool = False


@dataclass(frozen=True)
class Budget:
    """For each failure. A case stops after so many executions as well."""

    seconds: float
    listener: Listener
    executions: float = tuning.MINIMIZING_EXECUTIONS


def _of_a_call(workers: Workers, found: Found, budget: Budget) -> Shrunk:
    done = investigate(Judge(workers), found.failure, budget.executions, budget.seconds)
    # What was recorded may hold data of which the smallest case needs none.
    report = done.report.model_copy(update={"original": done.report.case})
    has_numbers = any(each.values for each in tensors(done.failure.program).values())
    data = "some of your own numbers" if found.has_own_data and has_numbers else ""
    return Shrunk(report, done.is_fixed_point, found.line, replace(done, report=report), data=data)


def _of_a_finding(workers: Workers, finding: ScriptFinding, budget: Budget) -> Shrunk:
    done = reduced(finding.sighting, budget.seconds, budget.listener)
    data = f"what it reads from {listed(files)}" if (files := files_read(done.sighting)) else ""
    report, repro = report_of(finding, done, workers), repro_of(done)
    return Shrunk(
        report, done.is_fixed_point, finding.line, None, repro, data, done.was_interrupted
    )


def shrunk(workers: Workers, source: Source, budget: Budget) -> Generator[Shrunk, None, None]:
    """Yield each failure of a case or a script, the gravest first."""
    if not source.is_script:
        failures = replay_case(Trial(workers, source.load(workers), workers.backends))
        while failures:
            done = investigate(Judge(workers), failures.pop(0), budget.executions, budget.seconds)
            failures += done.hidden
            yield Shrunk(done.report, done.is_fixed_point, case=done)
        return
    with source.bench(workers) as bench:
        for each in examine(bench):
            if isinstance(each, ScriptFinding):
                yield _of_a_finding(workers, each, budget)
            else:
                yield _of_a_call(workers, each, budget)


def file(workers: Workers, findings: Findings, each: Shrunk) -> filing.Filed:
    if each.case:
        known = filing.as_a_repeat(findings, each.case)
        return known or filing.file(findings, workers, confirm(Judge(workers), each.case))
    filed = filing.file_report(findings, each.report, each.repro)
    if findings.repro(filed.report) == each.repro:
        vouch_for(findings.folder / filed.report.id / "repro.py")
    return filed
