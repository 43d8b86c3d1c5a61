"""Turns command-line words (files, scripts, folders, ids) into validated cases."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError, did_you_mean
from corpus.program import Program
from corpus.store import case_files, is_stored
from corpus.validation import NotInThisKeras, check_limits, validated
from corpus.yaml_form import read_case
from fuzz.executor.workers import Workers
from fuzz.modes.scripts import Found, OwnFault, examine_script
from triage.findings import Findings
from triage.report import Report


class Skipped(Exception):
    """The case is sound, but this Keras lacks something that it names."""


class BadCase(InputError):
    """One case's own error. Any other, as of a worker that cannot start, ends the command."""


@dataclass(frozen=True)
class Source:
    path: Path
    # The finding whose case this is, if it is one in `--out`.
    report: Report | None = None
    # A Python script, which is run.
    is_script: bool = False

    def examine_script(self, workers: Workers) -> list[Found]:
        try:
            return examine_script(workers, self.path)
        except OwnFault as error:
            raise BadCase(str(error)) from None

    def load(self, workers: Workers) -> Program:
        try:
            case = read_case(self.path)
        except InputError as error:
            raise BadCase(str(error)) from None
        with self._blamed(workers):
            check_limits(case)  # Before the catalog, which may need a worker.
        catalog = workers.registry.catalog
        with self._blamed(workers):
            return validated(case, catalog)

    @contextmanager
    def _blamed(self, workers: Workers) -> Iterator[None]:
        try:
            yield
        except NotInThisKeras as error:
            if workers.registry.is_declared(error.api, error.parameter) and workers.setup.keras:
                raise Skipped(str(error).partition(";")[0]) from None
            is_foreign = "." in error.api and not error.api.startswith("keras.")
            if is_foreign and not workers.setup.imports and is_stored(self.path):
                raise Skipped(f"{error.api} is your own code, which needs --import") from None
            hint = "; your own code needs --import" * (is_foreign and not workers.setup.imports)
            raise BadCase(f"{self.path}: {error}{hint}") from None
        except InputError as error:
            raise BadCase(f"{self.path}: {error}") from None


def _in_folder(folder: Path) -> list[Path]:
    """A finding's folder holds its case twice, so its report is passed over."""
    paths = [path for path in case_files(folder) if path.name != "stats.json"]
    return [p for p in paths if p.name != "report.yaml" or not p.with_name("case.yaml").exists()]


def _source(path: Path, findings: Findings) -> Source:
    folder = path.resolve().parent
    is_own = path.name in ("case.yaml", "report.yaml")
    is_own &= folder.parent == findings.folder.resolve()
    return Source(path, findings.reports.get(folder.name) if is_own else None)


def sources(words: list[str], findings: Findings) -> Iterator[Source]:
    for word in words:
        path = Path(word)
        if path.is_file() and path.suffix.lower() == ".py":
            yield Source(path, is_script=True)
        elif path.exists():
            paths = _in_folder(path) if path.is_dir() else [path]
            yield from (_source(each, findings) for each in paths)
        elif report := findings.find(word):
            yield Source(findings.folder / report.id / "case.yaml", report)
        else:
            hint = did_you_mean(word, findings.reports)
            raise InputError(f"{word}: no such file, folder or finding{hint}")


def one_source(word: str, findings: Findings, advice: str) -> Source:
    if len(chosen := list(sources([word], findings))) != 1:
        raise InputError(f"{word}: holds {len(chosen)} cases; {advice}")
    return chosen[0]
