"""What became of each property, and the findings that break it."""

from dataclasses import dataclass, field
from pathlib import Path

from fuzz.modes.check.request import in_brief
from triage.report import OPEN, Report


@dataclass(frozen=True)
class Fault:
    report: Report
    repro: Path

    @property
    def fails_the_check(self) -> bool:
        return self.report.status in (*OPEN, "filed")

    @property
    def headline(self) -> str:
        return self.report.title.replace("`", "").replace(f" {self.report.target} ", " ")

    @property
    def details(self) -> list[str]:
        lines = {
            "at": self.report.site or "",
            "case": in_brief(self.report.minimized),
            "actual": self.report.actual,
            "expected": self.report.expected,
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
