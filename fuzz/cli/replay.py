"""`kerasfuzz replay`."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from typing import Annotated

from typer import Argument, Exit

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import (
    kind_style,
    line_of,
    one_line,
    say,
    say_finding,
    verdict,
    warn,
)
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.modes.replay import Replayed, new_status, record, replay_source
from kerasfuzz.triage.environment import ENVIRONMENT_WARNING
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import Report


def _say(replayed: Replayed) -> None:
    notes = [
        replayed.reason,
        *replayed.as_text,
        *(f"expected: {rule}" for rule in replayed.expected),
    ]
    for message in dict.fromkeys(replayed.refused.values()):
        refusing = [backend for backend, each in replayed.refused.items() if each == message]
        notes.append(f"refused on {', '.join(refusing)}: {one_line(message)}")
    note = f" ({'; '.join(filter(None, notes))})" if any(notes) else ""
    say(
        f"{replayed.outcome:<8} {replayed.source.path}{note}",
        "bold" if replayed.outcome == "finding" else "",
    )
    if report := replayed.script_finding:
        say(
            f"  {report.kind} in {report.target} on {', '.join(report.backends)}",
            kind_style(report.kind),
        )
        say(f"    actual:   {one_line(report.actual)}\n    expected: {one_line(report.expected)}")
        for words in (*(f"from {line_of(x)}: {x.code}" for x in replayed.lines), *verdict(report)):
            say(f"    {one_line(words)}")
        return
    for failure, line in zip_longest(replayed.failures, replayed.lines):
        where = f"{failure.target} on {', '.join(failure.backends)}"
        say(f"  {failure.kind} in {where}", kind_style(failure.kind))
        say(f"    actual:   {one_line(failure.actual)}\n    expected: {one_line(failure.expected)}")
        if line:
            say(f"    from {line_of(line)}: {one_line(line.code)}")
    for backend, entries in replayed.entry_points.items():
        if refusing := [entry for entry, accepts in entries.items() if not accepts]:
            say(f"  {backend} refuses it in {', '.join(refusing)}, and accepts it elsewhere", "dim")


def _say_status(replayed: Replayed) -> None:
    if not (report := replayed.source.report):
        return
    if replayed.remnant:
        say(f"  {report.id} is partly fixed, and stays open with the case that fails", "yellow")
    elif new := new_status(report, replayed.shows_finding):
        say(f"  {report.id} is now marked {new}", "green" if new == "fixed" else "red")


def _say_summary(of_findings: list[Replayed], new: list[Report]) -> None:
    """List what has changed, or could not be judged, and count all."""
    for each in of_findings:
        report = each.source.report
        assert report
        status = new_status(report, each.shows_finding)
        if status or each.shows_finding is None:
            word = "regressed" if status == "regressed" else each.verdict
            why = f" ({one_line(each.reason)})" if each.reason else ""
            say_finding(report.model_copy(update={"status": "new"}), f"{word + why:<15} ")
    for report in new:
        say_finding(report, f"{'new':<15} ")
    counts = Counter(each.verdict for each in of_findings) + Counter(new=len(new))
    names = ["fixed", "partly fixed", "still failing", "new"]
    names += ["could not tell"] if counts["could not tell"] else []
    say(", ".join(f"{counts[name]} {name}" for name in names), "bold")


def replay(
    cases: Annotated[
        list[str], Argument(metavar="CASE|FOLDER|ID|FILE.py... [-- ARGS]", help=options.SCRIPTS)
    ],
    backend: options.Backends = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
    trust_scripts: options.Trust = False,
) -> None:
    """Run cases through every oracle. Findings end as fixed, partly fixed or still failing."""
    findings = Findings(out)
    chosen = list(options.named(cases, findings, trust_scripts))
    outcomes: Counter[str] = Counter()
    rules, of_findings, new = set[str](), list[Replayed](), list[Report]()
    is_a_survey = len(chosen) > 1 and all(each.report for each in chosen)
    known = Findings(out, read_only=True)  # For the threads, while the other is changed.
    with (
        ThreadPoolExecutor(jobs or default_jobs(backend or ())) as threads,
        options.open_workers(backend, keras, imports) as workers,
    ):
        for replayed in threads.map(
            lambda x: replay_source(workers, x, known, is_a_survey), chosen
        ):
            outcomes[replayed.outcome] += 1
            rules.update(replayed.expected)
            if replayed.outcome == "error":
                warn(replayed.reason, "error")
            if as_json:
                print(json.dumps(replayed.as_json()), flush=True)
            elif replayed.outcome != "error" and not is_a_survey:
                _say(replayed)
                _say_status(replayed)
            of_findings += [replayed] if replayed.source.report else []
            new += record(findings, workers, replayed)
    if "environment" in rules:
        warn(ENVIRONMENT_WARNING)
    if (is_a_survey or new) and not as_json:
        _say_summary(of_findings, new)
    elif len(chosen) > 1 and not as_json:
        say(", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())), "bold")
    if outcomes["error"]:
        raise Exit(2)
    if not outcomes["pass"] + outcomes["finding"]:
        why = "every case was skipped" if chosen else "there is no case there"
        raise ToolError(f"nothing ran: {why}")
    raise Exit(int(outcomes["finding"] > 0))
