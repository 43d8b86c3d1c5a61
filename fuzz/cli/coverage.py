"""`kerasfuzz coverage`."""

from collections.abc import Iterable
from pathlib import Path

from rich.table import Column, Table

from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import console, say, warn, with_progress_bar
from kerasfuzz.fuzz.executor.backends import chosen_or_installed
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.modes.coverage.line_coverage import (
    CORE,
    Counts,
    measure,
    other_folders,
    total,
    within,
)

_LISTED_FILES = 12
_HEADINGS = ("lines", "branches", "branches missed")


def _share(covered: int, out_of: int) -> str:
    return f"{covered / out_of:.1%}" if out_of else "-"


def _say_table(title: str, rows: Iterable[Counts]) -> None:
    figures = (Column(name, justify="right") for name in _HEADINGS)
    table = Table(Column(title, overflow="fold"), *figures, box=None, pad_edge=False)
    for row in rows:
        shares = _share(row.covered_lines, row.lines), _share(row.covered_branches, row.branches)
        table.add_row(row.name, *shares, f"{row.missed_branches} of {row.branches}")
    say()
    console.print(table)


def report_coverage(out: Path, setup: Setup, backends: list[str], jobs: int | None) -> None:
    files, problem = measure(
        out, setup, backends, jobs or default_jobs(backends), with_progress_bar
    )
    others, folder = other_folders(backends), out / "coverage"
    if problem:
        warn(problem)
    core = within(files, CORE)
    rows = [total(name, within(files, [name])) for name in CORE]
    _say_table("keras/src", [*rows, total("together", core)])
    _say_table("apart", (total(name, within(files, [name])) for name in others))
    core.sort(key=lambda file: -file.missed_branches)
    _say_table("largest gaps", core[:_LISTED_FILES])
    say(f"\nLine by line: {folder / 'html' / 'index.html'}", "bold")


def coverage(
    backend: options.Backends = None,
    jobs: options.Jobs = None,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Replay the corpus under coverage.py, and report the lines and branches of Keras it covers."""
    backends = chosen_or_installed(backend or ())
    report_coverage(out, options.setup_for(keras, imports), backends, jobs)
