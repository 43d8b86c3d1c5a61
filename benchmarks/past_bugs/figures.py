"""Turns a judgement into the benchmark's figures, and those into tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.past_bugs.bugs import Bug
from benchmarks.past_bugs.judging import Judgement
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import Report

# The points of the curve. Most bugs come early.
_MINUTES = (1, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120, 240, 480)


@dataclass(frozen=True)
class Found:
    bug: Bug
    # The CPU-minute in which the first finding that holds a script of it was filed.
    minute: float
    # The findings whose own repro.py shows it.
    leading: list[Report]
    # The file and the name of each function that its fix changes.
    mended: Collection[tuple[str, str]]

    @property
    def findings_due(self) -> int:
        """A fix of several functions excuses a finding for each, but none that was not filed."""
        return min(len(self.leading), max(len(self.mended), 1))

    def located(self, among: int) -> int:
        """Count the findings that have a mended function `among` their first suspects."""
        return sum(
            any((each.file, each.function) in self.mended for each in report.suspects[:among])
            for report in self.leading
        )


def cpu_minutes(stats: Mapping[str, Any]) -> float:
    return float(sum(run["cpu_seconds"] for run in stats["runs"])) / 60


def minute_filed(stats: Mapping[str, Any], name: str) -> float:
    """stats.json has the last run's times by the clock. An earlier run's count as its start."""
    share = stats["new"].get(name, 0) / stats["seconds"]
    return cpu_minutes(stats) - float((1 - share) * stats["cpu_seconds"]) / 60


def _filed_as(script: Path, findings: Findings) -> str:
    """A finding that was merged into another keeps its folder, inside the other's."""
    own, *inner = script.parent.relative_to(findings.folder).parts
    merged = [name.removeprefix(".merged-") for name in inner if name.startswith(".merged-")]
    return merged[-1] if merged else own


def found_bugs(
    judgement: Judgement,
    findings: Findings,
    stats: Mapping[str, Any],
    mended: Mapping[Bug, Collection[tuple[str, str]]],
) -> list[Found]:
    """Return them in the order in which they were found."""
    leaders = {findings.folder / x.id / "repro.py": x for x in findings.reports.values()}
    found = (
        Found(
            bug,
            min(minute_filed(stats, _filed_as(script, findings)) for script in scripts),
            [leaders[script] for script in scripts if script in leaders],
            mended[bug],
        )
        for bug, scripts in judgement.shown.items()
        if scripts
    )
    return sorted(found, key=lambda each: each.minute)


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "-"


def _ratio(count: int, of: float) -> str:
    return f"{count / of:.2f}" if of else "-"


def totals(judgement: Judgement, found: Sequence[Found], minutes: float) -> dict[str, object]:
    leading = [each for each in found if each.leading]
    findings = sum(len(each.leading) for each in found)
    due = sum(each.findings_due for each in found)
    return {
        "bugs found": _share(len(found), len(judgement.shown)),
        "CPU-minutes": f"{minutes:.1f}",
        "bugs a CPU-hour": _ratio(len(found), minutes / 60),
        "bugs that lead a finding": _share(len(leading), len(found)),
        "findings for each of those": _ratio(findings, len(leading)),
        "findings for each function that a fix mends": _ratio(findings, due),
        "the first suspect is right": _share(sum(x.located(1) for x in found), findings),
        "one of the first three is": _share(sum(x.located(3) for x in found), findings),
        "scripts that fail on the base commit too": len(judgement.live),
        "scripts that no one bug explains": len(judgement.unexplained),
    }


def by_area(bugs: Iterable[Bug], found: Sequence[Found]) -> dict[str, str]:
    counts = Counter(each.bug.area for each in found)
    listed = Counter(bug.area for bug in bugs)
    return {area: _share(counts[area], count) for area, count in listed.most_common()}


def curve(found: Sequence[Found], minutes: float) -> dict[str, int]:
    """Return how many bugs had been found by each of some CPU-minutes, and by the last."""
    points = [point for point in _MINUTES if point < minutes]
    earlier = {str(point): sum(each.minute <= point for each in found) for point in points}
    return earlier | {f"{minutes:.1f}": len(found)}


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _rows_of_bugs(bugs: Iterable[Bug], found: Sequence[Found]) -> Iterator[tuple[str, ...]]:
    for each in found:
        names = ", ".join(report.id for report in each.leading)
        yield each.bug.fix, each.bug.area, f"{each.minute:.1f}", names
    seen = {each.bug for each in found}
    yield from ((bug.fix, bug.area, "missed", "") for bug in bugs if bug not in seen)


def tables(judgement: Judgement, found: Sequence[Found], minutes: float) -> str:
    bugs = list(judgement.shown)
    return "\n\n".join(
        (
            _table(("fix", "area", "CPU-minute", "findings"), _rows_of_bugs(bugs, found)),
            _table(("area", "bugs found"), by_area(bugs, found).items()),
            _table(("by CPU-minute", "bugs found"), curve(found, minutes).items()),
            _table(("figure", ""), totals(judgement, found, minutes).items()),
        )
    )
