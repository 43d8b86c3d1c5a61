"""Chooses findings by kind, backend, target and status, or as those of the last run."""

from collections.abc import Collection
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import get_args

from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.failure import KINDS
from kerasfuzz.triage.report import OPEN, Report, Status


@dataclass(frozen=True)
class Filter:
    """A finding must match one value of each field that has any."""

    kinds: Collection[str] = ()
    backends: Collection[str] = ()
    targets: Collection[str] = ()
    statuses: Collection[str] = ()
    ids: Collection[str] | None = None

    def __post_init__(self) -> None:
        statuses = ("open", *get_args(Status))
        for option, given, known in (
            ("kind", self.kinds, KINDS),
            ("status", self.statuses, statuses),
        ):
            for value in (value for value in given if value not in known):
                hint = did_you_mean(value, known) or f"; one of {', '.join(known)}"
                raise InputError(f"--{option} {value}: no such {option}{hint}")

    def __bool__(self) -> bool:
        return any((self.kinds, self.backends, self.targets, self.statuses, self.ids is not None))

    def matches(self, report: Report) -> bool:
        backends = {name for each in report.backends for name in (each, each.partition(":")[0])}
        statuses = {report.status, "open"} if report.status in OPEN else {report.status}
        is_targeted = (fnmatchcase(name, glob) for name in report.targets for glob in self.targets)
        return (
            (not self.kinds or report.kind in self.kinds)
            and (not self.backends or not backends.isdisjoint(self.backends))
            and (not self.targets or any(is_targeted))
            and (not self.statuses or not statuses.isdisjoint(self.statuses))
            and (self.ids is None or report.id in self.ids)
        )
