"""`kerasfuzz minimize` and `kerasfuzz triage`."""

import contextlib
import json
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.corpus.yaml_form import case_text
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.scripts import ReducingBar
from kerasfuzz.fuzz.cli.terminal import (
    command,
    counted,
    line_of,
    one_line,
    say,
    say_ranked,
    verdict,
    warn,
)
from kerasfuzz.fuzz.engine.filing import Filed
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.executor.workers import TIMEOUT, Workers
from kerasfuzz.fuzz.modes.sources import BadCase, Skipped, Source, only_one
from kerasfuzz.fuzz.modes.triage import Budget, Shrunk, as_json, file, last_runs, shrunk
from kerasfuzz.triage.draft import draft
from kerasfuzz.triage.filters import Filter
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.rendering import printable
from kerasfuzz.triage.report import OPEN
from kerasfuzz.triage.repro import parts_of, repro_text


def _comments(done: Shrunk) -> list[str]:
    """One who came with a script wants Python back."""
    report = done.report
    notes = verdict(report) if report.is_a_script else report.notes
    comments = [one_line(each, 400) for each in (f"{report.kind}: {report.title}", *notes)]
    if not done.line:
        return comments
    table = [f"  {side:<11} {one_line(x.line, 85)}" for side, x in sorted(report.results.items())]
    body = parts_of(repro_text(done.case.failure, {}, (), TIMEOUT))[2] if done.case else ""
    code = [*(f"  {each}" for each in body.splitlines()), ""] if body else []
    origin = f"From {line_of(done.line)}: {one_line(done.line.code)}"
    return [*comments, origin, "", *code, *table, ""]


def _warn_of(done: Shrunk) -> None:
    if done.data:
        warn(f"the failure needs your data, so the result holds or shows {done.data}", "note")
    if not done.is_fixed_point:
        warn("it was cut short; this is the best so far")


def minimize(
    words: Annotated[
        list[str], Argument(metavar="CASE|ID|FILE.py [-- ARGS]", help=options.SCRIPTS)
    ],
    backend: options.Backends = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    time: options.Time = "5m",
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
    trust_scripts: options.Trust = False,
) -> None:
    """Shrink a failing case or script, and say which of its parts matter."""
    budget = Budget(seconds := options.seconds(time), ReducingBar(seconds), math.inf)
    chosen = options.named(words, Findings(out), trust_scripts)
    source = only_one(chosen, " ".join(words), "minimize takes one, and triage takes many")
    if output and output.is_dir():
        raise InputError(f"-o {output}: is a folder")
    with (
        options.open_workers(backend, keras, imports) as workers,
        contextlib.closing(shrunk(workers, source, budget)) as failures,
    ):
        try:
            done = next(failures, None)
        except Skipped as reason:
            raise ToolError(f"nothing ran: {source.path}: {reason}") from None
    if not done:
        backends = ", ".join(workers.backends)
        raise InputError(f"{source.path}: passes on {backends}, so there is nothing to minimize")
    text = "".join(f"# {printable(each)}".rstrip() + "\n" for each in _comments(done))
    text += case_text(done.case.failure.program) if done.case else done.repro
    _warn_of(done)
    if output:
        write_whole(output, text)
    else:
        print(text, end="")
    raise Exit(130 if done.was_interrupted else 0)


def _outcome(done: Shrunk, filed: Filed, source: Source) -> str:
    is_in_a_file = done.line and done.line.line and source.path.suffix != ".ipynb"
    where = (
        f"line {done.line.line} of {Path(done.line.file).name}: "
        if done.line and is_in_a_file
        else ""
    )
    if filed.outcome == "unconfirmed":
        return f"{where}not filed: its {done.report.kind} does not show outside the workers"
    return (
        f"{where}{'filed' if filed.outcome == 'new' else 'the same finding'} as {filed.report.id}"
    )


def _file_each(
    workers: Workers, source: Source, findings: Findings, budget: Budget, is_quiet: bool
) -> Iterator[str]:
    """Yield the id of each finding that is filed."""

    def tell(words: str) -> None:
        warn(f"{source.path}: {words}", "note") if is_quiet else say(f"{source.path}: {words}")

    done = None
    try:
        for done in shrunk(workers, source, budget):
            tell(_outcome(done, filed := file(workers, findings, done), source))
            if source.is_script:
                _warn_of(done)
            if filed.report.is_a_script:
                tell(verdict(done.report)[0])
            if source.is_script and filed.outcome != "unconfirmed" and not is_quiet:
                say(draft(filed.report, findings.repro(filed.report)))
            if done.was_interrupted:
                raise Exit(130)
            if filed.outcome != "unconfirmed":
                yield filed.report.id
    except Skipped as reason:
        tell(f"skipped: {reason}")
        return
    if not done:
        tell("passes")


def triage(
    cases: Annotated[
        list[str] | None,
        Argument(metavar="[CASE|FOLDER|FILE.py]... [-- ARGS]", help=options.SCRIPTS),
    ] = None,
    backend: Annotated[
        list[str] | None,
        Option(metavar="B", help="Run the cases on it. With no cases: only findings on it."),
    ] = None,
    kind: options.Kinds = None,
    target: options.Targets = None,
    status: options.Statuses = None,
    new: options.Recent = False,
    everything: Annotated[
        bool, Option("--all", help="Also list filed, ignored, fixed and flaky findings.")
    ] = False,
    json_lines: options.Json = False,
    time: Annotated[
        str, Option("--time", metavar="TIME", help="For shrinking each failure, such as 5m.")
    ] = "90s",
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
    trust_scripts: options.Trust = False,
) -> None:
    """Minimize and file the failures of these cases, then list the findings by rank."""
    exit_status, findings = 0, Findings(out if cases else options.existing(out))
    wanted = Filter(kind or (), () if cases else backend or (), target or (), status or ())
    budget = Budget(seconds := options.seconds(time), ReducingBar(seconds))
    filed: set[str] = set()
    if chosen := list(options.named(cases or [], findings, trust_scripts)):
        with exclusively(out), options.open_workers(backend, keras, imports) as workers:
            for source in chosen:
                try:
                    filed.update(_file_each(workers, source, findings, budget, json_lines))
                except BadCase as error:
                    warn(str(error), "error")
                    exit_status = 2
    elif cases:
        raise ToolError("nothing ran: there is no case there")
    for message in findings.unreadable:
        warn(message)
    recent, everything = last_runs(findings), everything or bool(status)
    wanted = replace(wanted, ids=recent if new else None)
    reports = list(filter(wanted.matches, findings.ranked()))
    if json_lines:
        for report in (each for each in reports if everything or each.status in OPEN):
            print(json.dumps(as_json(report, recent)))
        raise Exit(exit_status)
    if findings.reports or not exit_status:
        matching = f"{len(reports)} of " if wanted else ""
        say(f"{matching}{counted(len(findings.reports), 'finding')} in {findings.folder}", "bold")
    if first := say_ranked(reports, recent, everything=everything):
        first = next((x for x in reports if x.id in filed and x.status in OPEN), first)
        say(f"Next: {command('issue', first.id, out=out)}")
    raise Exit(exit_status)
