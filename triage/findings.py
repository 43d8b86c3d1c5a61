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
from kerasfuzz.corpus.files import partial_in, write_whole
from kerasfuzz.corpus.yaml_form import case_text, dump, load
from kerasfuzz.triage.draft import draft
from kerasfuzz.triage.grouping import (
    absorb,
    explains,
    first_suspect,
    same_cause,
    share_exact_signature,
)
from kerasfuzz.triage.harm import outranks, rank
from kerasfuzz.triage.migration import migrated
from kerasfuzz.triage.privacy import anonymous
from kerasfuzz.triage.report import Report
from kerasfuzz.triage.signatures import family_signature, signatures, stem

# Parsed reports, by the digest of their text. Parsing YAML is slow; losing this costs only time.
_INDEX = ".findings.json"
# What a finding keeps when it takes another's case.
_HISTORY = (
    "id",
    "aliases",
    "found",
    "hits",
    "status",
    "url",
    "reason",
    "marked",
    "merged",
    "test",
    "signatures",
    "draft",
    "broken_by",
)
_MOST_MEMBERS = 12


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text") from None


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
    def __init__(self, out: Path, read_only: bool = False) -> None:
        self.out, self.folder = out, out / "findings"
        self.reports: dict[str, Report] = {}
        # Messages about reports that could not be read. Their folders are left as they are.
        self.unreadable: list[str] = []
        self._by_signature: dict[str, set[str]] = defaultdict(set)
        self._by_stem: dict[str, set[str]] = defaultdict(set)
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
        self._by_stem[stem(report.target)].add(report.id)
        for signature in filter(None, (*report.signatures, first_suspect(report))):
            self._by_signature[signature].add(report.id)
        return report

    def ranked(self) -> list[Report]:
        return sorted(self.reports.values(), key=rank)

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

    def _related(self, wanted: list[str], target: str = "") -> list[Report]:
        """Return those with one of these signatures or first suspects, or of `target`'s stem."""
        ids = {each for signature in wanted for each in self._by_signature.get(signature, ())}
        ids |= self._by_stem.get(stem(target), set())
        return [self.reports[each] for each in sorted(ids) if each in self.reports]

    def explaining(self, failure: Failure) -> Report | None:
        """Return the finding that explains a failure which is not yet minimized, if any."""
        whole = self._by_signature.get(family_signature(failure), ())
        for report in self._related([*signatures(failure), family_signature(failure)]):
            # A finding that has a family's own signature stands for every API in it.
            if report.status != "fixed" and (report.id in whole or explains(report, failure)):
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

    def with_same_cause(self, report: Report) -> list[Report]:
        """Return the findings that `report` repeats, the oldest first."""
        related = self._related([*report.signatures, first_suspect(report)], report.target)
        same = [known for known in related if same_cause(known, report)]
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
        with self._locked():
            identifier, copies = report.id, 1
            while self.named(identifier) or (self.folder / identifier).exists():
                copies += 1
                identifier = f"{report.id}-{copies}"
            text = draft(report := anonymous(report), repro)
            report = report.model_copy(update={"id": identifier, "draft": _digest(text)})
            saved = dump(report.to_data())
            partial = partial_in(self.out)
            try:
                _write_case(partial, report)
                write_whole(partial / "repro.py", repro)
                write_whole(partial / "issue.md", text)
                write_whole(partial / "report.yaml", saved)
                self.folder.mkdir(exist_ok=True)
                partial.rename(self.folder / identifier)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
        return self._remember(report, saved)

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
        with self._locked():
            saved = read_text(path := folder / "report.yaml")
            is_as_known = self._digests.get(identifier) == _digest(saved)
            before = self.reports[identifier] if is_as_known else _parse(path, saved)
            report = anonymous(change(before)) if redraft else change(before)
            if redraft and (folder / "repro.py").exists() and not self.has_edited_draft(report):
                text = draft(report, self.repro(report))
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

    def adopt(self, identifier: str, better: Report, repro: str) -> Report:
        """Give a finding the case, script and draft of a `better` one with the same cause."""
        folder = self.folder / identifier

        def change(own: Report) -> Report:
            history = {name: getattr(own, name) for name in _HISTORY} | (own.model_extra or {})
            history["targets"] = list(dict.fromkeys([better.target, *own.targets]))
            return better.model_copy(
                update=history | ({"status": "new"} if own.status == "flaky" else {})
            )

        with self._locked():
            if self.has_edited_case(own := self.reports[identifier]):  # A person has chosen it.
                self.keep_member(identifier, repro)
                return self.change(identifier, status="new") if own.status == "flaky" else own
            if (script := folder / "repro.py").exists():  # A person may have rewritten it.
                shutil.copy(script, folder / f".outranked-{_digest(_draft_text(script))[:8]}.py")
            write_whole(script, repro)
            _write_case(folder, better)
            return self.update(identifier, change)

    def keep_member(self, identifier: str, repro: str) -> None:
        """Keep the script of a failure that has joined a finding, to check the join by."""
        folder = self.folder / identifier
        if len(list(folder.glob(".member-*.py"))) < _MOST_MEMBERS and repro not in self.scripts(
            identifier
        ):
            write_whole(folder / f".member-{_digest(repro)[:8]}.py", repro, durable=False)

    def scripts(self, identifier: str) -> list[str]:
        """Return the scripts of all that a finding holds, its own first."""
        patterns = ("repro.py", "**/.member-*.py", "**/.outranked-*.py", "**/.merged-*/repro.py")
        paths = (x for each in patterns for x in sorted((self.folder / identifier).glob(each)))
        return list(dict.fromkeys(map(_draft_text, paths)))

    def _repeated(self, report: Report) -> list[Report]:
        """Loose likeness does not chain, unless `report` will stand for the oldest of its like."""
        same = self.with_same_cause(report)
        if exact := [known for known in same if share_exact_signature(known, report)]:
            return exact
        alike = [known for known in same if known.oracle == report.oracle] or same[:1]
        return alike if alike and outranks(report, alike[0]) else alike[:1]

    def would_improve(self, report: Report) -> bool:
        """Say whether `report` outranks every finding that it repeats, and so needs its script."""
        return all(outranks(report, each) for each in self._repeated(report))

    def add_to_known(self, report: Report, repro: str | None = None) -> Report | None:
        """Add `report` to the finding that it repeats, and join those that it shows to be one."""
        if not (repeated := self._repeated(report)):
            return None
        for other in repeated[1:]:
            self._merge(repeated[0].id, other.id)
        is_better = outranks(report, self.reports[repeated[0].id])
        kept = self.update(repeated[0].id, lambda known: absorb(known, report))
        return self.adopt(kept.id, report, repro) if repro and is_better else kept

    def _merge(self, kept: str, other: str) -> None:
        """The other's id becomes an alias, and its files move inside the finding that is kept."""
        with self._locked():
            merged = read_report(self.folder / other / "report.yaml")
            merged = merged.model_copy(update={"aliases": [other, *merged.aliases]})
            is_better = outranks(merged, self.reports[kept])
            self.update(kept, lambda known: absorb(known, merged))
            if is_better and (self.folder / other / "repro.py").exists():
                self.adopt(kept, merged, self.repro(merged))
            for text in self.edited_drafts(merged):
                self.keep_draft(kept, text)
            (self.folder / other).rename(self.folder / kept / f".merged-{other}")
        del self.reports[other], self._digests[other]
        self._hits[kept] += self._hits.pop(other, Counter())
