"""The findings in an output folder. Every change reads the report afresh, so marks survive."""

import contextlib
import hashlib
import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from filelock import FileLock

from kerasfuzz.corpus.comments import with_comments
from kerasfuzz.corpus.errors import InputError, ToolError, did_you_mean
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.files import partial_in, read_text, write_whole
from kerasfuzz.corpus.yaml_form import case_text, dump, load
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.draft import draft
from kerasfuzz.triage.grouping import Index, seems_to_explain, shares_a_signature
from kerasfuzz.triage.harm import ranked
from kerasfuzz.triage.migration import migrated
from kerasfuzz.triage.privacy import anonymous
from kerasfuzz.triage.report import MARKED, OF_THE_FINDING, Report

# Parsed reports, by the digest of their text. Parsing YAML is slow; losing this costs only time.
_INDEX = ".findings.json"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _draft_text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _loaded(data: object) -> Report:
    return migrated(Report.from_data(data))


def _parse(path: Path, text: str) -> Report:
    try:
        return _loaded(load(text))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _write_case(folder: Path, report: Report) -> None:
    if not report.is_a_script:
        write_whole(folder / "case.yaml", case_text(report.minimized))


def read_report(path: Path) -> Report:
    return _parse(path, read_text(path))


class Findings:
    def __init__(
        self, out: Path, read_only: bool = False, baseline: Baseline | None = None
    ) -> None:
        self.out, self.folder, self.baseline = out, out / "findings", baseline or Baseline()
        self.reports: dict[str, Report] = {}
        # Messages about reports that could not be read. Their folders are left as they are.
        self.unreadable: list[str] = []
        self._index = Index()
        self._by_alias: dict[str, str] = {}
        # By id: the digest of report.yaml as it was read or written.
        self._digests: dict[str, str] = {}
        self._indexed: set[str] = set()
        self._hits: dict[str, Counter[str]] = defaultdict(Counter)
        self._lock = FileLock(out / ".findings.lock")
        self._load()
        if not read_only:
            self.save_index()

    def _load(self) -> None:
        index = {}
        with contextlib.suppress(OSError, ValueError, TypeError):
            index = dict(json.loads((self.out / _INDEX).read_text()))
        self._indexed = set(index)
        for path in sorted(self.folder.glob("*/report.yaml")):
            try:
                text = read_text(path)
                data = index.get(_digest(text))
                report = _loaded(data) if data else _parse(path, text)
                if report.id != path.parent.name:
                    raise InputError(f"{path}: its id is {report.id}, so its folder's must be too")
                self._remember(report, text)
            except InputError as error:
                self.unreadable.append(str(error))

    def save_index(self) -> None:
        if self._indexed != (digests := set(self._digests.values())):
            index = {self._digests[each.id]: each.to_data() for each in self.reports.values()}
            with contextlib.suppress(ToolError):
                write_whole(self.out / _INDEX, json.dumps(index), durable=False)
            self._indexed = digests

    def _remember(self, report: Report, text: str) -> Report:
        self.reports[report.id], self._digests[report.id] = report, _digest(text)
        self._by_alias |= dict.fromkeys(report.aliases, report.id)
        self._index.add(report)
        return report

    def ranked(self) -> list[Report]:
        return ranked(self.reports.values())

    def recent(self, added: Iterable[str]) -> set[str]:
        """Return today's ids of the findings that a run has `added`, and of all that are back."""
        back = (each for each in self.reports.values() if each.status == "regressed")
        return {report.id for report in (*map(self.named, added), *back) if report}

    def find(self, name: str) -> Report | None:
        """Return the finding with this id or alias, or whose folder `name` is."""
        if Path(name).resolve().parent == self.folder.resolve():
            name = Path(name).resolve().name
        return self.named(name)

    def named(self, name: str) -> Report | None:
        return self.reports.get(name) or self.reports.get(self._by_alias.get(name, ""))

    def __getitem__(self, name: str) -> Report:
        if report := self.find(name):
            return report
        raise InputError(f"no finding {name} in {self.folder}{did_you_mean(name, self.reports)}")

    def repro(self, report: Report) -> str:
        return read_text(self.folder / report.id / "repro.py")

    def script(self, report: Report, case: Report) -> str:
        """`case` is one of the finding's `cases`."""
        name = "repro.py" if case is report else case.script_name
        return read_text(self.folder / report.id / name)

    def scripts(self, report: Report) -> list[str | None]:
        """Return that of each of its cases, or None for one that cannot be read."""
        found: list[str | None] = []
        for case in report.cases:
            found.append(None)
            with contextlib.suppress(InputError):
                found[-1] = self.script(report, case)
        return found

    def near(self, it: Report | Failure) -> list[Report]:
        """Return the findings that it may have to do with, the oldest first."""
        found = filter(None, map(self.reports.get, self._index.near(it)))
        return sorted(found, key=lambda known: (known.found, known.id))

    def is_settled(self, report: Report) -> bool:
        """Say whether nobody will look at it again, so that it must take in nothing unseen."""
        return report.status in MARKED or self.baseline.has(report.id)

    def explaining(self, failure: Failure) -> Report | None:
        """Return the finding that seems to explain a failure which is not yet minimized."""
        for report in (each for each in self.near(failure) if each.status != "fixed"):
            would_join = not self.is_settled(report) and shares_a_signature(report, failure)
            if would_join or seems_to_explain(report, failure):
                return report
        return None

    def count_hit(self, failure: Failure) -> Report | None:
        """Count `failure` towards the finding that explains it, if any. `save_hits` writes it."""
        if report := self.explaining(failure):
            self._hits[report.id][failure.target] += 1
        return report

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
        self.save_index()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            raise ToolError(f"cannot write in {self.out}: {error.strerror}") from error

    def add(self, report: Report, repro: str, *other_scripts: str | None) -> Report:
        """File a new finding. Its folder appears whole or not at all."""
        with self.locked():
            identifier, copies = report.id, 1
            while self.named(identifier) or (self.folder / identifier).exists():
                copies += 1
                identifier = f"{report.id}-{copies}"
            text = draft(report := anonymous(report), repro, *other_scripts)
            report = report.model_copy(update={"id": identifier, "draft": _digest(text)})
            saved = dump(report.to_data())
            partial = partial_in(self.out)
            try:
                _write_case(partial, report)
                write_whole(partial / "repro.py", repro)
                for case, script in zip(report.other_cases, other_scripts, strict=True):
                    write_whole(partial / case.script_name, script or "")
                write_whole(partial / "issue.md", text)
                write_whole(partial / "report.yaml", saved)
                self.folder.mkdir(exist_ok=True)
                partial.rename(self.folder / identifier)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
        return self._remember(report, saved)

    def draft_of(self, report: Report) -> str:
        """Return issue.md with any edits, or what it would say."""
        path, (repro, *others) = self.folder / report.id / "issue.md", self.scripts(report)
        return _draft_text(path) if path.exists() else draft(report, repro or "", *others)

    def has_edited_draft(self, report: Report) -> bool:
        path = self.folder / report.id / "issue.md"
        return path.exists() and _digest(_draft_text(path)) != report.draft

    def has_edited_case(self, report: Report) -> bool:
        path = self.folder / report.id / "case.yaml"
        return path.exists() and (
            report.is_a_script or _draft_text(path) != case_text(report.minimized)
        )

    def write_test(self, report: Report, name: str, text: str) -> bool:
        """Write the regression test unless a person has edited it, and say whether it was."""
        path = self.folder / report.id / name
        if path.exists() and _digest(_draft_text(path)) not in (report.test, _digest(text)):
            return False
        write_whole(path, text)
        self.change(report.id, test=_digest(text))
        return True

    def edited_drafts(self, report: Report) -> list[str]:
        folder = self.folder / report.id
        own = [folder / "issue.md"] if self.has_edited_draft(report) else []
        return [_draft_text(path) for path in (*own, *sorted(folder.glob("issue-*.md")))]

    def keep_draft(self, identifier: str, text: str) -> None:
        """Keep a person's draft as issue.md or, if that is edited too, beside it."""
        report = self.reports[identifier]
        if text not in self.edited_drafts(report):
            name = f"issue-{_digest(text)[:8]}.md" if self.has_edited_draft(report) else "issue.md"
            write_whole(self.folder / identifier / name, text)

    def update(
        self, identifier: str, change: Callable[[Report], Report], redraft: bool = True
    ) -> Report:
        folder = self.folder / identifier
        with self.locked():
            saved = read_text(path := folder / "report.yaml")
            is_as_known = self._digests.get(identifier) == _digest(saved)
            before = self.reports[identifier] if is_as_known else _parse(path, saved)
            report = anonymous(change(before)) if redraft else change(before)
            if redraft and (folder / "repro.py").exists() and not self.has_edited_draft(report):
                text = draft(report, self.repro(report), *self.scripts(report)[1:])
                if _digest(text) != report.draft or not (folder / "issue.md").exists():
                    write_whole(folder / "issue.md", text)
                report = report.model_copy(update={"draft": _digest(text)})
            if report != before:
                write_whole(path, saved := with_comments(dump(report.to_data()), saved))
        return self._remember(report, saved)

    def change(self, identifier: str, **fields: object) -> Report:
        return self.update(identifier, lambda report: report.model_copy(update=fields))

    def redraft(self, identifier: str) -> None:
        self.update(identifier, lambda report: report)

    def add_case(self, identifier: str, case: Report, script: str) -> Report:
        case = anonymous(case).as_a_case()
        write_whole(self.folder / identifier / case.script_name, script)
        return self.update(
            identifier, lambda own: own.model_copy(update={"other_cases": [*own.other_cases, case]})
        )

    def lead_with(self, identifier: str, case: Report) -> Report:
        """Let one of its other cases lead. The scripts change places, with any edits in them."""
        folder = self.folder / identifier

        def change(own: Report) -> Report:
            others = [x for x in own.other_cases if x.script_name != case.script_name]
            kept = {name: getattr(own, name) for name in ("id", "found", *OF_THE_FINDING)}
            kept["targets"] = list(dict.fromkeys([case.target, *own.targets]))
            former = own.as_a_case().model_copy(update={"targets": [own.target]})
            kept["other_cases"] = [former, *others]
            return case.model_copy(update=kept | (own.model_extra or {}))

        with self.locked():
            own, script = self.reports[identifier], folder / case.script_name
            if self.has_edited_case(own) or not script.exists():  # A person has chosen it.
                return own
            if (folder / "repro.py").exists():
                shutil.copy2(folder / "repro.py", folder / own.script_name)
            script.replace(folder / "repro.py")
            (folder / "case.yaml").unlink(missing_ok=True)
            _write_case(folder, case)
            return self.update(identifier, change)

    def move_into(self, kept: str, other: str) -> None:
        """Move what is left of a joined finding, a person's files among it, into the other."""
        (self.folder / other).rename(self.folder / kept / f".merged-{other}")
        del self.reports[other], self._digests[other]
        self._hits[kept] += self._hits.pop(other, Counter())
