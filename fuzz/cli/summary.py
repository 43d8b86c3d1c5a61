"""What a campaign prints when it ends."""

from collections import Counter, defaultdict
from datetime import timedelta

from rich.table import Table

from corpus.files import write_whole
from fuzz.cli.options import DEFAULT_OUT
from fuzz.cli.terminal import command, console, counted, say, say_ranked
from fuzz.engine.engine import Engine
from fuzz.engine.tally import Tally
from fuzz.executor.backends import BUILT_IN
from triage.report import OPEN

_LISTED = 15
_VERDICTS = ("wrong", "error", "not implemented", "pass")


def _say_figures(tally: Tally) -> None:
    counts = tally.counts
    invalid = counts["invalid"] / max(counts["probes"], 1)
    say(
        f"{counts['probes']} cases probed ({invalid:.0%} invalid on purpose) and"
        f" {counts['checks']} checked in {timedelta(seconds=round(tally.elapsed))};"
        f" {tally.edges} edges; {counts['failures']} failures;"
        f" {tally.expected.total()} intended differences."
    )
    names = {"errors": "real runs"}
    if total := sum(tally.seconds.values()):
        largest = sorted(tally.seconds.items(), key=lambda item: -item[1])[:7]
        shares = (
            f"{names.get(name, name.replace('_', ' '))} {spent / total:.0%}"
            for name, spent in largest
        )
        say(f"Time: {', '.join(shares)}.", "dim")


def _say_conformance(engine: Engine, backend: str) -> None:
    """Tell a plug-in's author, API by API, what is wrong apart from what is missing."""
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for (target, each, verdict), count in engine.tally.conformance.items():
        if each == backend:
            rows[target][verdict] = count
    worst = {target: next(v for v in _VERDICTS if counts[v]) for target, counts in rows.items()}
    ordered = sorted(rows, key=lambda target: (_VERDICTS.index(worst[target]), target))
    cells = [[target, *(str(rows[target][verdict]) for verdict in _VERDICTS)] for target in ordered]
    lines = [["API", *_VERDICTS], ["---"] * (1 + len(_VERDICTS)), *cells]
    path = engine.plan.out / f"conformance-{backend}.md"
    write_whole(path, "".join(f"| {' | '.join(line)} |\n" for line in lines))
    table = Table(
        "API", *_VERDICTS, title=f"Valid cases on {backend}", box=None, title_justify="left"
    )
    for row in cells:
        if worst[row[0]] != "pass":
            table.add_row(*row)
    console.print(table)
    totals = Counter(worst.values())
    counts_by_verdict = ", ".join(f"{totals[verdict]} {verdict}" for verdict in _VERDICTS)
    say(f"Of {len(rows)} APIs on {backend}: {counts_by_verdict}. All of them: {path}\n")


def say_summary(engine: Engine) -> None:
    tally, out, reports = engine.tally, engine.plan.out, engine.findings.ranked()
    say()
    for backend in engine.schedule.backends:
        if backend.partition(":")[0] not in BUILT_IN:
            _say_conformance(engine, backend)
    _say_figures(tally)
    say(
        f"{counted(len(reports), 'finding')} in {out / 'findings'}, {len(tally.new)} new.",
        "bold",
    )
    say_ranked(reports, _LISTED)
    if tally.waiting:
        say(f"Left in {out / 'pending'} for the next run: {counted(tally.waiting, 'failure')}.")
    if first := next((report for report in reports if report.status in OPEN), None):
        say(f"\nNext: {command('issue', first.id, out=out)}", "bold")
        say(f"  or: {command('report', out=out)}")
    else:
        say(f"\nNext: run for longer, or list the APIs: {command('targets', out=DEFAULT_OUT)}")
