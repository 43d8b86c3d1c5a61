"""Writes the HTML page: one file that loads nothing, and reads well even without its script."""

import base64
import hashlib
import itertools
import math
import shlex
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from kerasfuzz.corpus.failure import MEANINGS
from kerasfuzz.corpus.store import case_files
from kerasfuzz.triage.draft import filing_link, search_link
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.harm import harm
from kerasfuzz.triage.rendering import render, shareable
from kerasfuzz.triage.report import OPEN, Report
from kerasfuzz.triage.stats import PASS, VERDICTS, Stats


@dataclass(frozen=True)
class _Chart:
    """A line over the last run. Its points are percentages of the width and of the height."""

    title: str
    top: int
    points: list[tuple[float, float]]


@dataclass
class _Cell:
    """One target on one backend: its valid cases by verdict, and its findings."""

    cases: dict[str, int] = field(default_factory=dict)
    findings: int = 0

    @property
    def verdict(self) -> str:
        """A fault that all backends share counts against none, so a pass may stand beside it."""
        worst = next((verdict for verdict in VERDICTS if self.cases.get(verdict)), "")
        return "" if worst == PASS and self.findings else worst


@dataclass(frozen=True)
class _Row:
    """A finding, with all that it takes to file it."""

    report: Report
    reason: str
    is_recent: bool
    scripts: list[str | None]
    draft: str
    search_link: str
    filing_link: str
    # By status: the command that gives it.
    marks: dict[str, str]


def _row(findings: Findings, report: Report, is_recent: bool) -> _Row:
    out = [] if findings.out == Path("out") else ["--out", str(findings.out)]
    marks = {
        status: shlex.join(["kerasfuzz", "mark", *out, report.id, status, detail])
        for status, detail in (("filed", "URL"), ("ignored", "REASON"))
    }
    texts = findings.scripts(report), findings.draft_of(report)
    links = search_link(report), filing_link(report)
    return _Row(report, harm(report).reason, is_recent, *texts, *links, marks)


def _chart(title: str, samples: list[tuple[float, int]], seconds: float) -> _Chart:
    highest = max(1, *(value for _, value in samples))
    step = 2 * 10 ** max(int(math.log10(highest)) - 1, 0)  # The middle of the axis is round too.
    top = math.ceil(highest / step) * step
    points = [(round(100 * x / seconds, 2), round(100 - 100 * y / top, 2)) for x, y in samples]
    return _Chart(title, top, points)


def _charts(stats: Stats) -> list[_Chart]:
    if not stats.timeline or not stats.seconds:
        return []
    # A run that resumes starts from the coverage of the one before.
    start = min(stats.runs[-2].edges, stats.timeline[0][1]) if len(stats.runs) > 1 else 0
    edges: list[tuple[float, int]] = [(0, start), *((x, y) for x, y, _ in stats.timeline)]
    filed = enumerate(sorted(stats.new.values()))
    steps = [(second, count + rise) for count, second in filed for rise in (0, 1)]
    return [
        _chart("Edges covered", edges, stats.seconds),
        _chart("New findings", [(0, 0), *steps, (stats.seconds, len(stats.new))], stats.seconds),
    ]


def _targets(reports: list[Report], stats: Stats) -> dict[str, dict[str, _Cell]]:
    """Return the cells by target and backend, the most troubled target first."""
    rows: dict[str, dict[str, _Cell]] = defaultdict(lambda: defaultdict(_Cell))
    for target, backends in stats.conformance.items():
        for backend, cases in backends.items():
            rows[target][backend].cases = cases
    for report in reports:
        if report.status not in ("fixed", "ignored"):
            for target, backend in itertools.product(report.targets, report.backends):
                rows[target][backend].findings += 1

    def trouble(target: str) -> tuple[int, int, str]:
        cells = rows[target].values()
        failing = sum(cell.verdict in ("wrong", "error") for cell in cells)
        return -failing, -sum(cell.findings for cell in cells), target

    return {target: dict(rows[target]) for target in sorted(rows, key=trouble)}


def page(findings: Findings, stats: Stats) -> str:
    reports, script = findings.ranked(), render("page.js")
    targets, new = _targets(reports, stats), findings.recent(stats.new)
    backends = {b for row in targets.values() for b in row} | {
        b for r in reports for b in r.backends
    }
    html = render(
        "page.html",
        name=findings.out.resolve().name,
        reports=reports,
        open_statuses=OPEN,
        new=new,
        rows=[_row(findings, report, report.id in new) for report in reports],
        meanings=MEANINGS,
        pending=Counter(path.parent.name for path in case_files(findings.out / "pending")),
        kinds=Counter(report.kind for report in reports),
        statuses=Counter(report.status for report in reports),
        stats=stats,
        charts=_charts(stats),
        targets=targets,
        backends=sorted(backends),
        duration=lambda seconds: timedelta(seconds=round(seconds)),
        script=script,
        # The browser runs only the script with this digest, whatever else the page may hold.
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return shareable(html)
