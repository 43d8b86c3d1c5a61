"""Joins what coverage.py measured in the workers, and sums it up by folder of Keras."""

import json
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from coverage import Coverage, CoverageException

from kerasfuzz.corpus.backends import BUILT_IN, Backend
from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.engine.ownership import refuse_to_overwrite
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.coverage.replaying import Track, corpus_files, replay_corpus

# The folders of keras/src whose coverage is the headline figure.
CORE = ("layers", "losses", "metrics", "activations")
# Entries of each target that are also saved, loaded and trained while lines are measured.
_THOROUGH_PER_TARGET = 3
_DATA = "coverage.sqlite"


@dataclass(frozen=True)
class Counts:
    # A file or folder below keras/src.
    name: str
    lines: int
    covered_lines: int
    branches: int
    covered_branches: int

    @property
    def missed_branches(self) -> int:
        return self.branches - self.covered_branches


def other_folders(backends: Iterable[str]) -> list[str]:
    """Return the folders that are reported apart from the core."""
    names = {Backend(backend).name for backend in backends}
    shared = ["optimizers", "trainers", "models", "saving", "ops", "backend/common"]
    return [*shared, *(f"backend/{name}" for name in BUILT_IN if name in names)]


def within(files: Iterable[Counts], folders: Sequence[str]) -> list[Counts]:
    return [file for file in files if file.name.startswith(tuple(f"{x}/" for x in folders))]


def total(name: str, files: Sequence[Counts]) -> Counts:
    figures = ("lines", "covered_lines", "branches", "covered_branches")
    return Counts(name, *(sum(getattr(file, figure) for file in files) for figure in figures))


def write_reports(measured: Path, keras: Path, folders: Sequence[str], to: Path) -> list[Counts]:
    """Write the data, JSON and HTML into the folder `to`, and return the counts by file."""
    source = (keras / "src").resolve()
    # Named one by one, so that a file that nothing imported counts as uncovered.
    files = [
        str(file)
        for folder in folders
        for file in sorted((source / folder).rglob("*.py"))
        if not file.stem.endswith("_test")
    ]
    try:
        to.mkdir(exist_ok=True)
        (to / _DATA).unlink(missing_ok=True)
        reporter = Coverage(to / _DATA, branch=True, config_file=False)
        reporter.combine(list(map(str, measured.iterdir())), strict=True)
        reporter.save()
        reporter.json_report(files, outfile=str(to / "coverage.json"))
        reporter.html_report(files, str(to / "html"), title="Keras coverage", skip_empty=True)
    except (CoverageException, OSError) as error:
        raise ToolError(f"cannot write the coverage reports in {to}: {error}") from error
    measures = json.loads((to / "coverage.json").read_text())["files"]
    keys = ("num_statements", "covered_lines", "num_branches", "covered_branches")
    return [
        Counts(Path(name).resolve().relative_to(source).as_posix(), *map(file["summary"].get, keys))
        for name, file in measures.items()
    ]


def measure(
    out: Path, setup: Setup, backends: list[str], jobs: int, track: Track
) -> tuple[list[Counts], str]:
    """Replay the corpus. Return the counts by file, and a message if some entries did not run."""
    paths, folders = corpus_files(out), [*CORE, *other_folders(backends)]
    to = out / "coverage"
    for name in ("coverage.json", "html"):  # Any project's coverage.py writes the like of these.
        refuse_to_overwrite(to / name, is_ours=(to / _DATA).exists())
    with (
        exclusively(out, f"coverage/{_DATA}"),
        tempfile.TemporaryDirectory(prefix="kerasfuzz-") as measured,
    ):
        setup = replace(setup, traces_edges=False, preloads=True, coverage_folder=measured)
        workers = Workers(setup, backends)
        _, problem = replay_corpus(
            workers, out, paths, jobs, track, thorough_per_target=_THOROUGH_PER_TARGET
        )
        files = write_reports(Path(measured), keras_folder(setup), folders, to)
    return files, problem
