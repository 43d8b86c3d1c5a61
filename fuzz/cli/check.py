"""`kerasfuzz check`."""

import time as clock
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from corpus.errors import InputError
from corpus.files import write_whole
from fuzz.cli import options
from fuzz.cli.progress import Quiet
from fuzz.cli.terminal import one_line, say, warn
from fuzz.engine.output import exclusively
from fuzz.engine.pool import LocalPool
from fuzz.executor.backends import chosen_or_installed
from fuzz.executor.tracers import available_tracer
from fuzz.executor.workers import Workers
from fuzz.modes.check.examination import Examination
from fuzz.modes.check.junit import junit_xml
from fuzz.modes.check.request import Request, in_brief
from fuzz.modes.check.verdicts import Verdict, failed_count

_STYLES = {"ok": "green", "FAILED": "bold red", "not checked": "yellow"}


def _say_verdicts(verdicts: list[Verdict]) -> None:
    say()
    for verdict in verdicts:
        notes = {"ok": ", ".join(verdict.backends), "not checked": verdict.why_unchecked}
        line = f"{verdict.name:<15} {verdict.outcome:<12} {notes.get(verdict.outcome, '')}"
        say(line.rstrip(), _STYLES[verdict.outcome])
        for fault in verdict.faults:
            status = "" if fault.report.status == "new" else f" ({fault.report.status})"
            say(f"  {one_line(fault.headline)}{status}", "bold")
            for detail in fault.details:
                say(f"    {detail[:10]}{one_line(detail[10:], 300)}")
    say()


def check(
    subject: Annotated[str, Argument(metavar="FILE.py:NAME|MODULE:NAME")],
    init: Annotated[
        list[str] | None,
        Option("--init", metavar="KEY=VALUE", help="An argument of the constructor."),
    ] = None,
    inputs: Annotated[
        list[str] | None,
        Option(
            "--input",
            metavar="[NAME=]SHAPE[:DTYPE]",
            help="An input, batch first, such as 2,5,8 or 2,5:int32. Default: a usual shape.",
        ),
    ] = None,
    time: options.Time = "60s",
    executions: options.Executions = None,
    backend: options.Backends = None,
    junit: Annotated[
        Path | None, Option("--junit", "--junit-xml", metavar="FILE", help="Write JUnit XML.")
    ] = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Test your own layer, loss or metric, starting from one example call."""
    started, request = clock.monotonic(), Request.parse(subject, init or (), inputs or ())
    search = options.search(out, seed, time, executions, jobs)
    backends = chosen_or_installed(backend or ())
    if junit and junit.is_dir():
        raise InputError(f"--junit {junit}: is a folder")
    setup = options.setup_for(keras, [*request.imports, *(imports or ())])
    setup = replace(setup, traces_edges=bool(available_tracer()), preloads=True)
    if not setup.traces_edges:
        warn("fuzzing needs atheris or Python 3.12, so only close variations are tried")
    with exclusively(out), Workers(setup, backends) as workers:
        examination = Examination(workers, request, search)
        example = examination.example.alone()
        say(f"Checking {in_brief(example)} on {', '.join(backends)} (seed {search.seed}).")
        if not request.inputs:
            say("That shape is a guess; --input gives another.", "dim")
        for report in examination.revisit():
            say(f"{report.id} is gone, and now marked fixed.", "green")
        if (engine := examination.run(LocalPool(search.jobs), Quiet())).was_interrupted:
            raise Exit(130)
        verdicts, seconds = examination.verdicts(engine), clock.monotonic() - started
    _say_verdicts(verdicts)
    if junit:
        write_whole(junit, junit_xml(example.target, verdicts, seconds))
    failed, cases = failed_count(verdicts, engine.tally), engine.tally.counts["checks"]
    say(f"{failed} of {len(verdicts)} properties failed; {cases} cases in {seconds:.0f} s.", "bold")
    raise Exit(int(failed > 0))
