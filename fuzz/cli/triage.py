"""`kerasfuzz minimize` and `kerasfuzz triage`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from corpus.errors import InputError, ToolError
from corpus.files import write_whole
from corpus.yaml_form import case_text
from fuzz.cli import options
from fuzz.cli.terminal import command, counted, one_line, say, say_ranked, warn
from fuzz.engine.output import exclusively
from fuzz.modes.sources import BadCase, one_source, sources
from fuzz.modes.triage import as_json, file_case, last_runs, minimized
from triage.filters import Filter
from triage.findings import Findings
from triage.rendering import printable
from triage.report import OPEN


def minimize(
    case: Annotated[str, Argument(metavar="CASE", help="A case file, a report or a finding's id.")],
    backend: options.Backends = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    time: options.Time = "5m",
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Shrink a failing case, and say which of its parts matter."""
    seconds = options.seconds(time)
    source = one_source(case, Findings(out), "minimize takes one, and triage takes many")
    if output and output.is_dir():
        raise InputError(f"-o {output}: is a folder")
    with options.open_workers(backend, keras, imports) as workers:
        done = minimized(workers, source, seconds)
    comments = [f"{done.report.kind}: {done.report.title}", *done.report.notes]
    text = "".join(f"# {printable(one_line(line, 400))}\n" for line in comments)
    text += case_text(done.failure.program)
    if not done.is_fixed_point:
        warn("time ran out; this is the best case so far")
    if output:
        write_whole(output, text)
    else:
        print(text, end="")


def triage(
    cases: Annotated[list[str] | None, Argument(metavar="[CASE|FOLDER]...")] = None,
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
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Minimize and file the failures of these cases, then list the findings by rank."""
    exit_status, findings = 0, Findings(out if cases else options.existing(out))
    wanted = Filter(kind or (), () if cases else backend or (), target or (), status or ())
    if chosen := list(sources(cases or [], findings)):
        with exclusively(out), options.open_workers(backend, keras, imports) as workers:
            for source in chosen:
                try:
                    for outcome in file_case(workers, source, findings):
                        line = f"{source.path}: {outcome}"
                        warn(line, "note") if json_lines else say(line)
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
        matching = f"{len(reports)} of " * bool(wanted)
        say(f"{matching}{counted(len(findings.reports), 'finding')} in {findings.folder}", "bold")
    if first := say_ranked(reports, recent, everything=everything):
        say(f"Next: {command('issue', first.id, out=out)}")
    raise Exit(exit_status)
