"""What became of each property, and the findings that break it."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.modes.check.brief import in_brief
from kerasfuzz.fuzz.modes.check.divergence import FIRST
from kerasfuzz.fuzz.modes.check.properties import PROPERTIES, usual_fix
from kerasfuzz.fuzz.modes.run import why_inconclusive
from kerasfuzz.triage.report import OPEN, Report

DROPS_MASKS = "it drops masks, since it does not set supports_masking"


@dataclass(frozen=True)
class Fault:
    report: Report
    repro: Path

    @property
    def fails_the_check(self) -> bool:
        return self.report.status in (*OPEN, "filed")

    @property
    def script(self) -> str:
        return self.repro.read_text("utf-8") if self.repro.exists() else ""

    @property
    def headline(self) -> str:
        return self.report.title.replace("`", "").replace(f" {self.report.target} ", " ")

    @property
    def _how_to_accept(self) -> str:
        name = self.report.category or ""
        if not (name in PROPERTIES and PROPERTIES[name].may_be_meant and self.fails_the_check):
            return ""
        return f'add --accept {shlex.quote(name)}, or in pytest accept=["{name}"]'

    @property
    def details(self) -> list[str]:
        notes = self.report.notes
        lines = {
            "at": self.report.site or "",
            "case": in_brief(self.report.minimized),
            "actual": self.report.actual,
            "expected": self.report.expected,
            "first in": next((x.removeprefix(FIRST) for x in notes if x.startswith(FIRST)), ""),
            "fix": usual_fix(self.report),
            "if meant": self._how_to_accept,
            "repro": str(self.repro),
        }
        return [f"{name + ':':<9} {text}" for name, text in lines.items() if text]


@dataclass(frozen=True)
class Verdict:
    """What became of one property."""

    name: str
    backends: list[str]
    why_unchecked: str
    faults: list[Fault] = field(default_factory=list)

    @property
    def outcome(self) -> str:
        if any(fault.fails_the_check for fault in self.faults):
            return "FAILED"
        return "ok" if self.backends else "not checked"


@dataclass(frozen=True)
class Summary:
    """What became of one class, or of a module that could not be looked into."""

    name: str
    verdicts: list[Verdict] = field(default_factory=list)
    why_unchecked: str = ""

    @property
    def outcome(self) -> str:
        outcomes = {verdict.outcome for verdict in self.verdicts}
        return next((each for each in ("FAILED", "ok") if each in outcomes), "not checked")

    @property
    def note(self) -> str:
        """The properties that gave it its outcome, or why it has none."""
        if self.outcome == "not checked":
            return self.why_unchecked or self.verdicts[0].why_unchecked
        names = [each.name for each in self.verdicts if each.outcome == self.outcome]
        is_ok = self.outcome == "ok"
        parts = [f"{len(names)} of {len(self.verdicts)} properties" if is_ok else ", ".join(names)]
        left = [each for each in self.verdicts if each.outcome == "not checked"]
        parts += ["drops masks" for each in left if each.why_unchecked == DROPS_MASKS]
        idle = ", ".join(each.name for each in left if each.why_unchecked != DROPS_MASKS)
        return "; ".join([*parts, f"not exercised: {idle}"] if idle else parts)


def failed_count(verdicts: list[Verdict], tally: Tally) -> int:
    """Raise if none failed only because none was really examined."""
    outcomes = [verdict.outcome for verdict in verdicts]
    is_idle = set(outcomes) == {"not checked"}
    why = f"no property was checked: {verdicts[0].why_unchecked}" if is_idle else ""
    if "FAILED" not in outcomes and (why := why or why_inconclusive(tally)):
        raise ToolError(why)
    return outcomes.count("FAILED")
