"""The findings in an output folder. Every change reads the report afresh, so marks survive."""

import contextlib
import hashlib
import json
import shutil
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock

from corpus.errors import InputError, ToolError, did_you_mean
from corpus.failure import Failure
from corpus.files import PARTIAL_SUFFIX, write_whole
from corpus.yaml_form import case_text, dump, load
from triage.draft import draft
from triage.grouping import absorb, explains, same_cause, share_exact_signature
from triage.report import Report
from triage.signatures import signatures


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def read_report(path: Path) -> Report:
    try:
        return Report.from_data(load(path.read_text("utf-8-sig")))
    except (OSError, UnicodeDecodeError, InputError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


class Findings:
    def __init__(self, out: Path) -> None:
        self.out, self.folder = out, out / "findings"
        self.reports: dict[str, Report] = {}
        # Messages about reports that could not be read. Their folders are left as they are.
        self.unreadable: list[str] = []
        self._by_signature: dict[str, set[str]] = defaultdict(set)
        self._hits: dict[str, Counter[str]] = defaultdict(Counter)
        self._lock = FileLock(out / ".findings.lock")
        self._load()

    def _load(self) -> None:
        """Parsing YAML is slow, so unchanged reports come from an index that can always be remade."""
        index_file, old = self.out / ".findings.json", {}
        with contextlib.suppress(OSError, ValueError):
            old = dict(json.loads(index_file.read_text()))
        index: dict[str, Any] = {}
        for path in sorted(self.folder.glob("*/report.yaml")):
            stat = path.stat()
            key = f"{path.parent.name} {stat.st_mtime_ns} {stat.st_size}"
            try:
                report = Report.from_data(old[key]) if key in old else read_report(path)
            except InputError as error:
                self.unreadable.append(str(error))
                continue
            index[key] = old.get(key) or report.to_data()
            if report.id == path.parent.name:
                self._remember(report)
            else:
                self.unreadable.append(f"{path}: its id is {report.id}, so its folder must be too")
        if index.keys() != old.keys():
            with contextlib.suppress(ToolError):
                write_whole(index_file, json.dumps(index), durable=False)

    def _remember(self, report: Report) -> Report:
        self.reports[report.id] = report
        for signature in report.signatures:
            self._by_signature[signature].add(report.id)
        return report

    def ranked(self) -> list[Report]:
        return sorted(self.reports.values(), key=lambda report: report.rank)

    def find(self, name: str) -> Report | None:
        """Return the finding with this id or alias, or whose folder `name` is."""
        if Path(name).resolve().parent == self.folder.resolve():
            name = Path(name).resolve().name
        return self.reports.get(name) or next(
            (r for r in self.reports.values() if name in r.aliases), None
        )

    def __getitem__(self, name: str) -> Report:
        if report := self.find(name):
            return report
        raise InputError(f"no finding {name} in {self.folder}{did_you_mean(name, self.reports)}")

    def repro(self, report: Report) -> str:
        try:
            return (self.folder / report.id / "repro.py").read_text("utf-8-sig")
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}") from None

    def _sharing(self, wanted: list[str]) -> list[Report]:
        ids = {each for signature in wanted for each in self._by_signature.get(signature, ())}
        return [self.reports[each] for each in sorted(ids) if each in self.reports]

    def count_hit(self, failure: Failure) -> Report | None:
        """Count `failure` towards the finding that explains it, if any. `save_hits` writes it."""
        for report in self._sharing(signatures(failure)):
            if report.status != "fixed" and explains(report, failure):
                self._hits[report.id][failure.target] += 1
                return report
        return None

    def save_hits(self) -> None:
        while self._hits:
            identifier, hits = self._hits.popitem()

            def add(report: Report, hits: Counter[str] = hits) -> Report:
                targets = list(dict.fromkeys([*report.targets, *hits]))
                return report.model_copy(
                    update={"hits": report.hits + hits.total(), "targets": targets}
                )

            if (self.folder / identifier).exists():
                self.update(identifier, add, redraft=False)

    def with_same_cause(self, report: Report) -> list[Report]:
        """Return the findings that `report` repeats, the oldest first."""
        same = [known for known in self.reports.values() if same_cause(known, report)]
        return sorted(same, key=lambda known: (known.found, known.id))

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            raise ToolError(f"cannot write in {self.out}: {error.strerror}") from error

    def add(self, report: Report, repro: str) -> Report:
        """File a new finding. Its folder appears whole or not at all."""
        taken = {name for known in self.reports.values() for name in (known.id, *known.aliases)}
        with self._locked():
            identifier, copies = report.id, 1
            while identifier in taken or (self.folder / identifier).exists():
                copies += 1
                identifier = f"{report.id}-{copies}"
            text = draft(report, repro)
            report = report.model_copy(update={"id": identifier, "draft": _digest(text)})
            partial = self.out / f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}"
            try:
                write_whole(partial / "case.yaml", case_text(report.minimized))
                write_whole(partial / "repro.py", repro)
                write_whole(partial / "issue.md", text)
                write_whole(partial / "report.yaml", dump(report.to_data()))
                self.folder.mkdir(exist_ok=True)
                partial.rename(self.folder / identifier)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
        return self._remember(report)

    def has_edited_draft(self, report: Report) -> bool:
        path = self.folder / report.id / "issue.md"
        return path.exists() and _digest(path.read_text("utf-8", errors="replace")) != report.draft

    def update(
        self, identifier: str, change: Callable[[Report], Report], redraft: bool = True
    ) -> Report:
        folder = self.folder / identifier
        with self._locked():
            report = change(read_report(folder / "report.yaml"))
            if redraft and not self.has_edited_draft(report):
                text = draft(report, self.repro(report))
                write_whole(folder / "issue.md", text)
                report = report.model_copy(update={"draft": _digest(text)})
            write_whole(folder / "report.yaml", dump(report.to_data()))
        return self._remember(report)

    def change(self, identifier: str, **fields: object) -> Report:
        return self.update(identifier, lambda report: report.model_copy(update=fields))

    def add_to_known(self, report: Report) -> Report | None:
        """Add `report` to the finding that it repeats, if any, and merge those that it shows to be one."""
        if not (same := self.with_same_cause(report)):
            return None
        exact = [known for known in same if share_exact_signature(known, report)]
        kept, *others = exact or same[:1]
        for other in others:
            self._merge(kept.id, other.id)
        return self.update(kept.id, lambda known: absorb(known, report))

    def _merge(self, kept: str, other: str) -> None:
        """The other's id becomes an alias, and its files move inside the finding that is kept."""
        with self._locked():
            merged = read_report(self.folder / other / "report.yaml")
            merged = merged.model_copy(update={"aliases": [other, *merged.aliases]})
            self.update(kept, lambda known: absorb(known, merged))
            (self.folder / other).rename(self.folder / kept / f".merged-{other}")
        del self.reports[other]
        self._hits[kept] += self._hits.pop(other, Counter())
