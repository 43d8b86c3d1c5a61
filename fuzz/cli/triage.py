"""`kerasfuzz minimize` and `kerasfuzz triage`."""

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
from fuzz.modes.triage import file_case, minimized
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
    backend: options.Backends = None,
    everything: Annotated[
        bool, Option("--all", help="Also list filed, ignored, fixed and flaky findings.")
    ] = False,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Minimize and file the failures of these cases, then list all findings by rank."""
    status, findings = 0, Findings(out if cases else options.existing(out))
    if chosen := list(sources(cases or [], findings)):
        with exclusively(out), options.open_workers(backend, keras, imports) as workers:
            for source in chosen:
                try:
                    for outcome in file_case(workers, source, findings):
                        say(f"{source.path}: {outcome}")
                except BadCase as error:
                    warn(str(error), "error")
                    status = 2
    elif cases:
        raise ToolError("nothing ran: there is no case there")
    for message in findings.unreadable:
        warn(message)
    reports = findings.ranked()
    if reports or not status:
        say(f"{counted(len(reports), 'finding')} in {findings.folder}", "bold")
    say_ranked(reports, everything=everything)
    if reports and reports[0].status in OPEN:
        say(f"Next: {command('issue', reports[0].id, out=out)}")
    raise Exit(status)
