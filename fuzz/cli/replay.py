"""`kerasfuzz replay`."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Annotated, Any

from typer import Argument, Exit

from corpus.errors import InputError, ToolError
from corpus.failure import Failure
from fuzz.cli import options
from fuzz.cli.cases import Skipped, Source, sources
from fuzz.cli.terminal import kind_style, one_line, say, warn
from fuzz.executor.workers import Workers
from fuzz.modes.replay import replay_case, still_shows
from fuzz.oracles.expected import ENVIRONMENT_WARNING
from fuzz.oracles.trial import Trial
from triage.findings import Findings
from triage.report import Report


@dataclass
class Replayed:
    source: Source
    outcome: str
    reason: str = ""
    failures: list[Failure] = field(default_factory=list)
    expected: list[str] = field(default_factory=list)
    entry_points: dict[str, dict[str, bool]] = field(default_factory=dict)
    # Whether the source's finding is still there; None if this replay cannot tell.
    shows_finding: bool | None = None

    def as_json(self) -> dict[str, Any]:
        backends: dict[tuple[str, str], list[str]] = {}
        for failure in self.failures:
            backends.setdefault((failure.kind, failure.target), []).extend(failure.backends)
        findings = [
            {"kind": k, "target": t, "backends": sorted(set(b))} for (k, t), b in backends.items()
        ]
        line = {"case": str(self.source.path), "outcome": self.outcome, "findings": findings}
        extras = {
            "reason": self.reason,
            "expected": self.expected,
            "entry_points": self.entry_points,
        }
        return line | {key: value for key, value in extras.items() if value}


def _replay(workers: Workers, source: Source) -> Replayed:
    try:
        case = source.load(workers)
    except Skipped as reason:
        return Replayed(source, "skipped", str(reason))
    except InputError as error:
        if not str(error).startswith(str(source.path)):
            raise  # A worker cannot start, which no other case will change.
        return Replayed(source, "error", str(error))
    workers.warm_up()
    trial = Trial(workers, case, workers.backends)
    failures = replay_case(trial)
    shown = still_shows(trial, source.report) if source.report else None
    failures += [f for f in shown or () if not any(f.kind == each.kind for each in failures)]
    expected = sorted({rule for rule, _ in trial.excused})
    ran_nowhere = not trial.answering and expected and trial.label.validity == "valid"
    outcome = "finding" if failures else "skipped" if ran_nowhere else "pass"
    return Replayed(
        source,
        outcome,
        failures=failures,
        expected=expected,
        entry_points=trial.entry_points,
        shows_finding=None if shown is None else bool(shown),
    )


def _say(replayed: Replayed) -> None:
    notes = [replayed.reason, *(f"expected: {rule}" for rule in replayed.expected)]
    note = f" ({'; '.join(filter(None, notes))})" if any(notes) else ""
    say(f"{replayed.outcome:<8} {replayed.source.path}{note}", "bold" if replayed.failures else "")
    for failure in replayed.failures:
        say(
            f"  {failure.kind} in {failure.target} on {', '.join(failure.backends)}",
            kind_style(failure.kind),
        )
        say(f"    actual:   {one_line(failure.actual)}\n    expected: {one_line(failure.expected)}")
    for backend, entries in replayed.entry_points.items():
        if refusing := [entry for entry, accepts in entries.items() if not accepts]:
            say(f"  {backend} refuses it in {', '.join(refusing)}, and accepts it elsewhere", "dim")


def _new_status(report: Report, shows_finding: bool | None) -> str | None:
    if shows_finding is None or report.status in ("ignored", "flaky"):
        return None
    if shows_finding:
        return "regressed" if report.status == "fixed" else None
    return None if report.status == "fixed" else "fixed"


def replay(
    cases: Annotated[list[str], Argument(metavar="CASE|FOLDER|ID...")],
    backend: options.Backends = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Run cases through every oracle. A finding's status follows: fixed, or regressed."""
    findings = Findings(out)
    chosen = list(sources(cases, findings))
    outcomes: Counter[str] = Counter()
    rules: set[str] = set()
    with (
        ThreadPoolExecutor(jobs or options.cores()) as threads,
        options.open_workers(backend, keras, imports) as workers,
    ):
        for replayed in threads.map(lambda source: _replay(workers, source), chosen):
            outcomes[replayed.outcome] += 1
            rules.update(replayed.expected)
            if replayed.outcome == "error":
                warn(replayed.reason, "error")
            if as_json:
                print(json.dumps(replayed.as_json()), flush=True)
            elif replayed.outcome != "error":
                _say(replayed)
            report = replayed.source.report
            if report and (new := _new_status(report, replayed.shows_finding)):
                findings.change(report.id, status=new)
                if not as_json:
                    say(f"  {report.id} is now marked {new}", "green" if new == "fixed" else "red")
    if "environment" in rules:
        warn(ENVIRONMENT_WARNING)
    if len(chosen) > 1 and not as_json:
        say(", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())), "bold")
    if outcomes["error"]:
        raise Exit(2)
    if not outcomes["pass"] + outcomes["finding"]:
        why = "every case was skipped" if chosen else "there is no case there"
        raise ToolError(f"nothing ran: {why}")
    raise Exit(int(outcomes["finding"] > 0))
