"""`kerasfuzz coverage`."""

import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rich.table import Column, Table

from fuzz.cli import options
from fuzz.cli.terminal import console, say, warn
from fuzz.cli.whole_corpus import corpus_files, replay_corpus
from fuzz.engine.output import exclusively
from fuzz.executor.backends import chosen_or_installed
from fuzz.executor.catalogs import keras_folder
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from fuzz.modes.coverage.line_coverage import (
    CORE,
    Counts,
    other_folders,
    total,
    within,
    write_reports,
)

# Entries of each target that are also saved, loaded and trained while lines are measured.
_THOROUGH_A_TARGET = 3
_LISTED_FILES = 12
_HEADINGS = ("lines", "branches", "branches missed")


def _share(covered: int, out_of: int) -> str:
    return f"{covered / out_of:.1%}" if out_of else "-"


def _say_table(title: str, rows: Iterable[Counts]) -> None:
    figures = (Column(name, justify="right") for name in _HEADINGS)
    table = Table(Column(title, overflow="fold"), *figures, box=None, pad_edge=False)
    for row in rows:
        table.add_row(
            row.name,
            _share(row.covered_lines, row.lines),
            _share(row.covered_branches, row.branches),
            f"{row.missed_branches} of {row.branches}",
        )
    say()
    console.print(table)


def report_coverage(out: Path, setup: Setup, backends: list[str], jobs: int | None) -> None:
    paths, others, folder = corpus_files(out), other_folders(backends), out / "coverage"
    with exclusively(out), tempfile.TemporaryDirectory(prefix="kerasfuzz-") as measured:
        setup = replace(setup, traces_edges=False, preloads=True, coverage_folder=measured)
        _, problem = replay_corpus(Workers(setup, backends), paths, jobs, None, _THOROUGH_A_TARGET)
        files = write_reports(Path(measured), keras_folder(setup), [*CORE, *others], folder)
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
