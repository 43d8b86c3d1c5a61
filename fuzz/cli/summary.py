"""What a campaign prints when it ends."""

from datetime import timedelta

from rich.table import Table

from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.fuzz.cli.options import DEFAULT_OUT
from kerasfuzz.fuzz.cli.terminal import command, console, counted, say, say_ranked
from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.modes.conformance import write_conformance
from kerasfuzz.triage.stats import VERDICTS

_LISTED = 15


def _say_figures(tally: Tally) -> None:
    counts = tally.counts
    invalid = counts["invalid"] / max(counts["probes"], 1)
    say(
        f"{counts['probes']} cases probed ({invalid:.0%} invalid on purpose) and"
        f" {counts['checks']} checked in {timedelta(seconds=round(tally.elapsed))};"
        f" {tally.edges} edges; {counted(counts['failures'], 'failure')};"
        f" {counted(tally.expected.total(), 'intended difference')}."
    )
    names = {"errors": "real runs"}
    if total := sum(tally.seconds.values()):
        largest = sorted(tally.seconds.items(), key=lambda item: -item[1])[:7]
        shares = (
            f"{names.get(x, x.replace('_', ' '))} {spent / total:.0%}" for x, spent in largest
        )
        say(f"Time: {', '.join(shares)}.", "dim")


def _say_conformance(engine: Engine, backend: str) -> None:
    path = engine.plan.out / f"conformance-{backend}.md"
    rows, title = write_conformance(engine.tally, backend, path), f"Valid cases on {backend}"
    table = Table("API", *VERDICTS, title=title, box=None, title_justify="left")
    for row in (row for verdict in VERDICTS[:-1] for row in rows[verdict]):
        table.add_row(*row)
    if table.rows:
        console.print(table)
    counts = ", ".join(f"{len(group)} {verdict}" for verdict, group in rows.items())
    say(f"Of {sum(map(len, rows.values()))} APIs on {backend}: {counts}. All of them: {path}\n")


def say_summary(engine: Engine) -> None:
    tally, out, reports = engine.tally, engine.plan.out, engine.findings.ranked()
    say()
    for backend in engine.schedule.backends:
        if backend.partition(":")[0] not in BUILT_IN and tally.checks:
            _say_conformance(engine, backend)
    _say_figures(tally)
    new = {engine.findings[each].id for each in tally.new}  # Some have since been joined.
    say(f"{counted(len(reports), 'finding')} in {out / 'findings'}, {len(new)} new.", "bold")
    first = say_ranked(reports, engine.findings.recent(tally.new), _LISTED)
    if tally.waiting:
        say(f"Left in {out / 'pending'} for the next run: {counted(tally.waiting, 'failure')}.")
    if first:
        say(f"\nNext: {command('issue', first.id, out=out)}", "bold")
        say(f"  or: {command('report', out=out)}")
    else:
        say(f"\nNext: run for longer, or list the APIs: {command('targets', out=DEFAULT_OUT)}")
