"""Turns command-line words (files, scripts, folders, ids) into validated cases."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import case_files, is_stored
from kerasfuzz.corpus.validation import NotInThisKeras, check_limits, validated
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.scripts import stored
from kerasfuzz.fuzz.modes.scripts.bench import Bench
from kerasfuzz.fuzz.modes.scripts.script import SUFFIXES, BadScript, UserScript
from kerasfuzz.triage.findings import Findings, read_report
from kerasfuzz.triage.report import Report


class Skipped(Exception):
    """The case is sound, but this Keras lacks something that it names, or it may not be run."""


class BadCase(InputError):
    """One case's own error. Any other, as of a worker that cannot start, ends the command."""


@dataclass(frozen=True)
class Source:
    path: Path
    # The finding whose case this is, if it is one in `--out`.
    report: Report | None = None
    # A Python script or a notebook, which is run, and its arguments.
    is_script: bool = False
    arguments: tuple[str, ...] = ()
    # The finding whose repro that script is, in whatever folder, and whether it may be run.
    stored: Report | None = None
    is_trusted: bool = True

    def require_trust(self) -> None:
        if not self.is_trusted:
            raise Skipped(stored.UNTRUSTED)

    @contextmanager
    def bench(self, workers: Workers) -> Iterator[Bench]:
        self.require_trust()
        try:
            with Bench(workers, UserScript.read(self.path, self.arguments)) as bench:
                yield bench
        except BadScript as error:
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
            lacks_import = is_foreign and not workers.setup.imports
            if lacks_import and is_stored(self.path):
                raise Skipped(f"{error.api} is your own code, which needs --import") from None
            hint = "; your own code needs --import" if lacks_import else ""
            raise BadCase(f"{self.path}: {error}{hint}") from None
        except InputError as error:
            raise BadCase(f"{self.path}: {error}") from None


def _in_folder(folder: Path) -> list[Path]:
    """A finding's folder holds its case twice, so its report is passed over."""
    paths = [path for path in case_files(folder) if path.name != "stats.json"]
    return [p for p in paths if p.name != "report.yaml" or not p.with_name("case.yaml").exists()]


def _script_finding(path: Path) -> Report | None:
    with suppress(InputError):
        if path.name == "report.yaml" and (report := read_report(path)).is_a_script:
            return report
    return None


def _source(path: Path, findings: Findings, trusts: bool) -> Source:
    folder = path.resolve().parent
    is_own = path.name in ("case.yaml", "report.yaml")
    is_own &= folder.parent == findings.folder.resolve()
    report = findings.reports.get(folder.name) if is_own else None
    if not (of_a_script := _script_finding(path)):
        return Source(path, report)
    repro = path.with_name("repro.py")
    return Source(repro, report, True, (), of_a_script, trusts or stored.is_vouched_for(repro))


def sources(
    words: list[str], findings: Findings, arguments: tuple[str, ...] = (), trusts: bool = False
) -> Iterator[Source]:
    """`arguments` are for each script. With `trusts`, any finding's script may be run."""
    for word in words:
        path = Path(word)
        if path.is_file() and path.suffix.lower() in SUFFIXES:
            yield Source(path, is_script=True, arguments=arguments)
        elif path.exists():
            paths = _in_folder(path) if path.is_dir() else [path]
            yield from (_source(each, findings, trusts) for each in paths)
        elif report := findings.find(word):
            name = "report.yaml" if report.is_a_script else "case.yaml"
            yield _source(findings.folder / report.id / name, findings, trusts)
        else:
            hint = did_you_mean(word, findings.reports)
            raise InputError(f"{word}: no such file, folder or finding{hint}")


def only_one(chosen: Iterable[Source], word: str, advice: str) -> Source:
    if len(chosen := list(chosen)) != 1:
        raise InputError(f"{word}: holds {len(chosen)} cases; {advice}")
    return chosen[0]
