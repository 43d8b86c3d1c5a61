"""Turns an examination's suspects into findings, and its properties into verdicts."""

from dataclasses import dataclass, field
from pathlib import Path

from corpus.errors import InputError
from corpus.files import write_whole
from corpus.validation import validated
from corpus.yaml_form import case_text
from fuzz.engine.confirmation import Confirmed, confirm
from fuzz.engine.investigation import investigate
from fuzz.executor.backends import by_cost
from fuzz.modes.check.examination import Examination, Suspect
from fuzz.modes.check.places import Place
from fuzz.modes.check.request import in_brief
from fuzz.modes.replay import still_shows
from fuzz.oracles.trial import Trial
from triage.findings import Findings
from triage.report import OPEN, Report

# A case is small to begin with, and the whole check should take about a minute.
_MINIMIZING_SECONDS = 8.0
# What an earlier run wrote, and this run leaves as it is.
_HISTORY = {"id", "aliases", "found", "hits", "url", "reason", "draft", "signatures"}


@dataclass(frozen=True)
class Fault:
    report: Report
    place: Place | None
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
            "at": str(self.place or self.report.site or ""),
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


class Filing:
    def __init__(self, examination: Examination, out: Path) -> None:
        self.examination, self.workers, self.findings = (
            examination,
            examination.workers,
            Findings(out),
        )
        # None for a suspect that its repro.py did not confirm.
        self._faults: dict[tuple[str, Place | None], Fault | None] = {}

    def revisit(self) -> list[Report]:
        """Replay what earlier runs found in this code, and return the findings that are gone."""
        fixed = []
        for report in self.findings.ranked():
            if report.target != self.examination.target.name or report.status == "fixed":
                continue
            try:
                case = validated(report.minimized, self.workers.registry.catalog)
            except InputError:  # The signature has changed since.
                continue
            trial = Trial(self.workers, case, self.workers.backends)
            if failures := still_shows(trial, report):
                self.examination.consider(failures)
            elif failures == [] and trial.label.validity == "valid" and report.status != "ignored":
                fixed.append(self.findings.change(report.id, status="fixed"))
        return fixed

    def _confirmed(self, suspect: Suspect) -> Confirmed:
        done = investigate(
            self.workers, suspect.failure, self.workers.backends, _MINIMIZING_SECONDS
        )
        if suspect.place:
            done.report.site = str(suspect.place)
        return confirm(self.workers, done)

    def file_suspects(self) -> None:
        """Minimize, confirm and file those that are new since the last call."""
        new = {key: s for key, s in self.examination.suspects.items() if key not in self._faults}
        results = self.examination.threads.map(self._confirmed, new.values())
        for (key, suspect), confirmed in zip(new.items(), results, strict=True):
            if confirmed.repro is None:
                self.examination.tally.counts["unconfirmed"] += 1
                self._faults[key] = None
                continue
            report = self._file(confirmed.report, confirmed.repro)
            repro = self.findings.folder / report.id / "repro.py"
            self._faults[key] = Fault(report, suspect.place, repro)

    def _file(self, report: Report, repro: str) -> Report:
        same = [k for k in self.findings.with_same_cause(report) if k.oracle == report.oracle]
        is_taken = {fault.report.id for fault in self._faults.values() if fault}
        if not (known := next((each for each in same if each.id not in is_taken), None)):
            report = self.findings.add(report, repro)
            self.examination.tally.add_finding(report)
            return report
        # The code may have changed since, so the lines and the repro are this run's.
        write_whole(self.findings.folder / known.id / "repro.py", repro)
        write_whole(self.findings.folder / known.id / "case.yaml", case_text(report.minimized))
        status = {"fixed": "regressed", "flaky": report.status}.get(known.status, known.status)
        fresh = {name: value for name, value in report if name not in _HISTORY}
        return self.findings.change(known.id, **fresh | {"status": status})

    def verdicts(self) -> list[Verdict]:
        return [
            Verdict(
                name,
                by_cost(self.examination.exercised[name]),
                self.examination.why_unchecked(name),
                [fault for (each, _), fault in self._faults.items() if fault and each == name],
            )
            for name in self.examination.properties
        ]
