"""`kerasfuzz minimize` and `kerasfuzz triage`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from corpus.api import Site
from corpus.errors import InputError, ToolError
from corpus.files import write_whole
from corpus.yaml_form import case_text
from fuzz.cli import options
from fuzz.cli.terminal import command, counted, line_of, one_line, say, say_ranked, warn
from fuzz.engine.investigation import Investigated
from fuzz.engine.output import exclusively
from fuzz.executor.workers import PATIENCE
from fuzz.modes.sources import BadCase, one_source, sources
from fuzz.modes.triage import as_json, file_case, last_runs, minimized
from triage.draft import draft
from triage.filters import Filter
from triage.findings import Findings
from triage.rendering import printable
from triage.report import OPEN
from triage.repro import parts_of, repro_text


def _in_python(done: Investigated, line: Site) -> list[str]:
    """One who came with a script wants Python back."""
    results = sorted(done.report.results.items())
    table = [f"  {backend:<11} {one_line(result.line, 85)}" for backend, result in results]
    _, _, body = parts_of(repro_text(done.failure, {}, (), PATIENCE))
    code = [f"  {each}" for each in body.splitlines()]
    return [f"From {line_of(line)}: {one_line(line.code)}", "", *code, "", *table, ""]


def minimize(
    case: Annotated[str, Argument(metavar="CASE|ID|FILE.py", help=options.SCRIPTS)],
    backend: options.Backends = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    time: options.Time = "5m",
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Shrink a failing case or script, and say which of its parts matter."""
    seconds = options.seconds(time)
    source = one_source(case, Findings(out), "minimize takes one, and triage takes many")
    if output and output.is_dir():
        raise InputError(f"-o {output}: is a folder")
    with options.open_workers(backend, keras, imports) as workers:
        done, line = minimized(workers, source, seconds)
    comments = [f"{done.report.kind}: {done.report.title}", *done.report.notes]
    comments = [one_line(each, 400) for each in comments] + (_in_python(done, line) if line else [])
    text = "".join(f"# {printable(each)}".rstrip() + "\n" for each in comments)
    text += case_text(done.failure.program)
    if not done.is_fixed_point:
        warn("time ran out; this is the best case so far")
    if output:
        write_whole(output, text)
    else:
        print(text, end="")


def triage(
    cases: Annotated[
        list[str] | None, Argument(metavar="[CASE|FOLDER|FILE.py]...", help=options.SCRIPTS)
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
                    for outcome, report in file_case(workers, source, findings):
                        line = f"{source.path}: {outcome}"
                        warn(line, "note") if json_lines else say(line)
                        if report and source.is_script and not json_lines:
                            say(draft(report, findings.repro(report)))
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
