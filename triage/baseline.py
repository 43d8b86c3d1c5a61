"""A small file of known findings and their marks, which a team commits beside its nightly job."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from kerasfuzz.corpus.comments import with_comments
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.files import read_text, write_whole
from kerasfuzz.corpus.yaml_form import dump, load
from kerasfuzz.triage.grouping import Index, covers, is_repeat, seems_to_explain
from kerasfuzz.triage.migration import migrated
from kerasfuzz.triage.report import MARKED, Cause, Report

_FORMAT = 1
_MARK = ("status", "url", "reason", "marked")


def _updated(known: Cause, report: Report) -> Cause:
    """The folder may be older than a teammate's mark, which covers only what they have seen."""
    entry, is_later = report.cause, report.has_later_mark(known)
    if known.status in MARKED and not is_later and not covers(known, report):
        return known
    earlier = [x.as_a_case() for x in known.cases if not any(is_repeat(y, x) for y in entry.cases)]
    changes = {"id": known.id, "other_cases": [*entry.other_cases, *earlier]}
    mark = {} if is_later else {name: getattr(known, name) for name in _MARK}
    return entry.model_copy(update=(known.model_extra or {}) | changes | mark)


@dataclass
class Baseline:
    known: list[Cause] = field(default_factory=list)
    # The file as it was read, with whatever keys and comments people have added.
    text: str = ""

    @classmethod
    def read(cls, path: Path) -> Self:
        """A file that is missing or empty knows nothing yet."""
        text = read_text(path) if path.exists() else ""
        try:
            data = load(text) or {"format": _FORMAT}
            if not isinstance(data, dict) or data.get("format") != _FORMAT:
                raise InputError(f"not a baseline of format {_FORMAT}")
            if not isinstance(entries := data.get("findings") or [], list):
                raise InputError("findings: expected a list")
            known = [migrated(Cause.checked(x, f"findings.{i}.")) for i, x in enumerate(entries)]
            if odd := [each.id for each in known if not re.fullmatch(r"\w[\w.-]*", each.id)]:
                raise InputError(f"id {odd[0]!r:.60}: it must do as the name of a folder")
            return cls(known, text)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @cached_property
    def _entries(self) -> dict[str, Cause]:
        return {each.id: each for each in self.known}

    @cached_property
    def _index(self) -> Index:
        return Index(self.known)

    def _near(self, it: Report | Failure) -> list[Cause]:
        found = filter(None, map(self._entries.get, self._index.near(it)))
        return [each for each in found if each.status != "fixed"]

    def has(self, identifier: str) -> bool:
        return identifier in self._entries and self._entries[identifier].status != "fixed"

    def covering(self, report: Report) -> Cause | None:
        return next((each for each in self._near(report) if covers(each, report)), None)

    def explains(self, failure: Failure) -> bool:
        return any(seems_to_explain(each, failure) for each in self._near(failure))

    def marked(self, report: Report) -> Report | None:
        """Return `report` under the id and the mark that it is known by, if it is known."""
        if not (known := self.covering(report)):
            return None
        is_marked = known.status in MARKED
        mark = {name: getattr(known, name) for name in _MARK if is_marked}
        aliases = [report.id] if report.id != known.id else []
        return report.model_copy(update={"id": known.id, "aliases": aliases, **mark})

    def update(self, reports: Iterable[Report]) -> None:
        """Add findings and take their marks. An entry goes only once its finding is fixed."""
        for report in reports:
            named = filter(None, map(self._entries.get, (report.id, *report.aliases)))
            known = next(named, None)
            if not known and (known := self.covering(report)) and not covers(report, known):
                continue  # What is said of a part does not hold for the whole.
            entry = _updated(known, report) if known else report.cause
            self._entries[entry.id] = entry
            self._index.add(entry)
            if report.status == "fixed":
                del self._entries[entry.id]
        self.known = sorted(self._entries.values(), key=lambda each: each.id)

    def write(self, path: Path) -> None:
        entries = [each.model_dump(exclude_defaults=True) for each in self.known]
        before = load(self.text) or {}
        if (after := {"format": _FORMAT} | before | {"findings": entries}) != before:
            write_whole(path, with_comments(dump(after), self.text))
