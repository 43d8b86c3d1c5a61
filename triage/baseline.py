"""A small file of known findings and their marks, which a team commits beside its nightly job."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from kerasfuzz.corpus.comments import with_comments
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.corpus.yaml_form import dump, load
from kerasfuzz.triage.findings import read_text
from kerasfuzz.triage.grouping import explains, same_cause
from kerasfuzz.triage.migration import migrated
from kerasfuzz.triage.report import MARKED, Cause, Report

_FORMAT = 1
_MARK = ("status", "url", "reason", "marked")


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

    def match(self, report: Report) -> Cause | None:
        named = (each for each in self.known if each.id in (report.id, *report.aliases))
        return next(named, None) or next((x for x in self.known if same_cause(x, report)), None)

    def explains(self, failure: Failure) -> bool:
        return any(each.status != "fixed" and explains(each, failure) for each in self.known)

    def marked(self, report: Report) -> Report | None:
        """Return `report` under the id and the mark that it is known by, if it is known."""
        if not (known := self.match(report)) or known.status == "fixed":
            return None
        is_marked = known.status in MARKED
        mark = {name: getattr(known, name) for name in _MARK if is_marked}
        aliases = [report.id] if report.id != known.id else []
        return report.model_copy(update={"id": known.id, "aliases": aliases, **mark})

    def update(self, reports: Iterable[Report]) -> None:
        """Add findings and take their marks. An entry goes only once its finding is fixed."""
        entries = {each.id: each for each in self.known}
        for report in reports:
            known, entry = self.match(report), report.cause
            if known:
                known = entries.get(known.id, known)  # Another of `reports` may have changed it.
                # The folder may be older than a teammate's mark.
                kept = {x: getattr(known, x) for x in _MARK if not report.has_later_mark(known)}
                signatures = list(dict.fromkeys([*known.signatures, *entry.signatures]))
                changes = {"id": known.id, "signatures": signatures, **kept}
                entry = entry.model_copy(update=(known.model_extra or {}) | changes)
            entries[entry.id] = entry
            if report.status == "fixed":
                del entries[entry.id]
        self.known = sorted(entries.values(), key=lambda each: each.id)

    def write(self, path: Path) -> None:
        entries = [each.model_dump(exclude_defaults=True) for each in self.known]
        before = load(self.text) or {}
        if (after := {"format": _FORMAT} | before | {"findings": entries}) != before:
            write_whole(path, with_comments(dump(after), self.text))
