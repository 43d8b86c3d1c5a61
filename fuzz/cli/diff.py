"""`kerasfuzz diff`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.cli.terminal import counted, say
from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.engine.pool import LocalPool
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.backends import chosen_or_installed
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.tracers import require_tracer
from kerasfuzz.fuzz.modes.diff.changes import Change, changes_between
from kerasfuzz.fuzz.modes.diff.deltas import CATEGORIES
from kerasfuzz.fuzz.modes.diff.listing import Listing, details, headline
from kerasfuzz.fuzz.modes.diff.plan import plan_diff, side
from kerasfuzz.triage.report import Report

# With more changed files than this, their lines are only written to a file.
_LISTED_FILES = 8
_LISTED_TARGETS = 5
_PROGRESS_SECONDS = 30


class _Progress(Quiet):
    def __init__(self, seconds: float) -> None:
        self.seconds, self._next_line = seconds, float(_PROGRESS_SECONDS)

    def tick(self, tally: Tally) -> None:
        if tally.elapsed > self._next_line:
            self._next_line += _PROGRESS_SECONDS
            left = max(self.seconds - tally.elapsed, 0)
            say(f"{left:.0f} s left | {tally.counts['checks']} compared", "dim")

    def found(self, report: Report) -> None:
        if report.status != "flaky":
            say(f"found {report.category}: {headline(report)}")


def _say_entry(path: Path, report: Report) -> None:
    say(f"  {headline(report)}")
    for line in (*details(report), f"case: {path}"):
        say(f"    {line}")
    if others := sorted(set(report.targets) - {report.target}):
        more = len(others) - _LISTED_TARGETS
        rest = f" and {more} more" if more > 0 else ""
        say(f"    also: {', '.join(others[:_LISTED_TARGETS])}{rest}")


def _say_listing(listing: Listing) -> None:
    checks, pending, rows = listing.tally.checks, listing.pending, listing.rows
    say(f"\nCompared {counted(checks.total(), 'case')} of {counted(len(checks), 'target')}.")
    for category in CATEGORIES:
        chosen = {path: r for path, r in listing.entries.items() if r.category == category}
        style = "bold" if not chosen or category == "fixed" else "bold red"
        say(f"{category.capitalize()}: {len(chosen)}", style)
        for entry in chosen.items():
            _say_entry(*entry)
    if len(pending):
        say(f"Not yet minimized: {len(pending)}, in {pending.folder}", "bold red")
    if rows:
        changed = counted(listing.changed, "changed line")
        say(f"Reached {listing.reached} of {changed} in functions:", "bold")
    for row in rows if len(rows) <= _LISTED_FILES else [f"file by file in {listing.lines_path}"]:
        say(f"  {row}")


def _say_changes(changes: list[Change]) -> None:
    if changes:
        functions = counted(sum(change.is_function for change in changes), "function")
        say(f"Changed: {functions}, in {counted(len({c.file for c in changes}), 'file')}.")
    else:
        say("No code differs in keras/src, so every target gets an equal share.")


def diff(
    base: Annotated[str, Option(metavar="VERSION|PATH", help="The Keras before the change.")],
    head: Annotated[str, Option(metavar="VERSION|PATH", help="The Keras after it.")],
    time: options.Time = "5m",
    backend: options.Backends = None,
    target: Annotated[
        list[str] | None,
        Option(
            metavar="GLOB", help="Such as 'keras.layers.Conv*'. Default: what reaches a change."
        ),
    ] = None,
    executions: options.Executions = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    out: options.Out = options.DEFAULT_OUT,
    imports: options.Imports = None,
) -> None:
    """Run the same cases on two versions of Keras, and list what is new and what is fixed."""
    search = options.search(out, seed, time, executions, jobs, backend or ())
    backends = chosen_or_installed(backend or ())
    require_tracer()
    setups = options.setup_for(base, imports, "--base"), options.setup_for(head, imports, "--head")
    say(f"Comparing {head} with {base} for {time}, on {', '.join(backends)} (seed {search.seed}).")
    _say_changes(changes := changes_between(*map(keras_folder, setups)))
    before, after = (side(setup, changes, backends) for setup in setups)
    with exclusively(out), before, after:
        plan = plan_diff(before, after, changes, target or [], search)
        (engine := Engine(plan, LocalPool(search.jobs), _Progress(search.seconds))).run()
        _say_listing(listing := Listing(engine, changes, out / "diff"))
    raise Exit(130 if engine.was_interrupted else int(listing.has_news()))
