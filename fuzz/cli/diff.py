"""`kerasfuzz diff`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from corpus.errors import ToolError
from corpus.files import write_whole
from fuzz.cli import options
from fuzz.cli.progress import Quiet
from fuzz.cli.terminal import counted, say
from fuzz.engine.engine import Engine
from fuzz.engine.output import exclusively
from fuzz.engine.pool import LocalPool
from fuzz.engine.tally import Tally
from fuzz.executor.backends import chosen_or_installed
from fuzz.executor.catalogs import keras_folder
from fuzz.executor.tracers import require_tracer
from fuzz.modes.diff.changes import Change, changes_between
from fuzz.modes.diff.deltas import CATEGORIES
from fuzz.modes.diff.lines import FileLines, by_file
from fuzz.modes.diff.plan import case_path, details, headline, plan_diff, save_case, side
from triage.report import Report

# With more changed files than this, their lines are only written to a file.
_LISTED_FILES = 8
_LISTED_TARGETS = 5
_PROGRESS_SECONDS = 30


class _Progress(Quiet):
    def __init__(self, folder: Path, seconds: float) -> None:
        self.folder, self.seconds, self._next_line = folder, seconds, float(_PROGRESS_SECONDS)

    def tick(self, tally: Tally) -> None:
        if tally.elapsed > self._next_line:
            self._next_line += _PROGRESS_SECONDS
            left = max(self.seconds - tally.elapsed, 0)
            say(f"{left:.0f} s left | {tally.counts['checks']} compared", "dim")

    def found(self, report: Report) -> None:
        if report.status != "flaky":
            save_case(self.folder, report)
            say(f"found {report.category}: {headline(report)}")


def _say_entries(reports: list[Report], folder: Path) -> None:
    for category in CATEGORIES:
        chosen = sorted((r for r in reports if r.category == category), key=lambda r: r.target)
        style = "bold" if not chosen or category == "fixed" else "bold red"
        say(f"{category.capitalize()}: {len(chosen)}", style)
        for report in chosen:
            say(f"  {headline(report)}")
            lines = [*details(report), f"case: {case_path(folder, report)}"]
            if others := sorted(set(report.targets) - {report.target}):
                more = len(others) - _LISTED_TARGETS
                lines.append(
                    f"also: {', '.join(others[:_LISTED_TARGETS])}"
                    + f" and {more} more" * (more > 0)
                )
            for line in lines:
                say(f"    {line}")


def _say_lines(files: dict[str, FileLines], folder: Path) -> None:
    if not files:
        return
    reached = sum(len(lines.reached) for lines in files.values())
    total = reached + sum(len(lines.missed) for lines in files.values())
    rows, path = [f"{file}: {lines}" for file, lines in files.items()], folder / "lines.txt"
    write_whole(path, "".join(f"{row}\n" for row in rows))
    say(f"Reached {reached} of {counted(total, 'changed line')} in functions:", "bold")
    for row in rows if len(rows) <= _LISTED_FILES else [f"file by file in {path}"]:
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
    search, backends = (
        options.search(out, seed, time, executions, jobs),
        chosen_or_installed(backend or ()),
    )
    require_tracer()
    setups = options.setup_for(base, imports, "--base"), options.setup_for(head, imports, "--head")
    say(f"Comparing {head} with {base} for {time}, on {', '.join(backends)} (seed {search.seed}).")
    changes, folder = changes_between(*map(keras_folder, setups)), out / "diff"
    _say_changes(changes)
    before, after = (side(setup, changes, backends) for setup in setups)
    with exclusively(out), before, after:
        plan = plan_diff(before, after, changes, target or [], search)
        (engine := Engine(plan, LocalPool(search.jobs), _Progress(folder, search.seconds))).run()
        tally, reports = engine.tally, [r for r in engine.findings.ranked() if r.status != "flaky"]
        say(
            f"\nCompared {counted(tally.checks.total(), 'case')}"
            f" of {counted(len(tally.checks), 'target')}."
        )
        _say_entries(reports, folder)
        if tally.waiting:
            say(f"The time was up with {counted(tally.waiting, 'difference')} not yet minimized.")
        _say_lines(by_file(changes, tally.observations), folder)
    if engine.was_interrupted:
        raise Exit(130)
    if not tally.checks:
        raise ToolError("nothing ran: no case could be compared")
    raise Exit(int(any(report.category != "fixed" for report in reports)))
