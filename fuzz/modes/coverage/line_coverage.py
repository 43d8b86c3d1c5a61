"""Joins what coverage.py measured in the workers, and sums it up by folder of Keras."""

import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from coverage import Coverage, CoverageException

from corpus.errors import ToolError
from fuzz.executor.backends import BUILT_IN, Backend

# The folders of keras/src whose coverage is the headline figure.
CORE = ("layers", "losses", "metrics", "activations")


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
    names = {Backend.parse(backend).name for backend in backends}
    return ["ops", "backend/common", *(f"backend/{name}" for name in BUILT_IN if name in names)]


def within(files: Iterable[Counts], folders: Sequence[str]) -> list[Counts]:
    return [file for file in files if file.name.startswith(tuple(f"{x}/" for x in folders))]


def total(name: str, files: Sequence[Counts]) -> Counts:
    return Counts(
        name,
        sum(file.lines for file in files),
        sum(file.covered_lines for file in files),
        sum(file.branches for file in files),
        sum(file.covered_branches for file in files),
    )


def write_reports(measured: Path, keras: Path, folders: Sequence[str], to: Path) -> list[Counts]:
    """Replace the folder `to` with the data, JSON and HTML, and return the counts by file."""
    source = (keras / "src").resolve()
    # Named one by one, so that a file that nothing imported counts as uncovered.
    files = [
        str(file)
        for folder in folders
        for file in sorted((source / folder).rglob("*.py"))
        if not file.stem.endswith("_test")
    ]
    shutil.rmtree(to, ignore_errors=True)
    try:
        to.mkdir()
        reporter = Coverage(to / "coverage.sqlite", branch=True, config_file=False)
        reporter.combine(list(map(str, measured.iterdir())), strict=True)
        reporter.save()
        reporter.json_report(files, outfile=str(to / "coverage.json"))
        reporter.html_report(files, str(to / "html"), title="Keras coverage", skip_empty=True)
    except (CoverageException, OSError) as error:
        raise ToolError(f"cannot write the coverage reports in {to}: {error}") from error
    return [
        Counts(
            Path(name).resolve().relative_to(source).as_posix(),
            *(
                file["summary"][key]
                for key in ("num_statements", "covered_lines", "num_branches", "covered_branches")
            ),
        )
        for name, file in json.loads((to / "coverage.json").read_text())["files"].items()
    ]
