"""`kerasfuzz check`."""

import random
import time as clock
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from corpus.errors import InputError, ToolError
from corpus.files import write_whole
from fuzz.cli import options
from fuzz.cli.terminal import one_line, say, warn
from fuzz.engine.output import exclusively
from fuzz.engine.tally import tree_cpu_seconds
from fuzz.executor.backends import chosen_or_installed, require_atheris
from fuzz.executor.workers import Workers
from fuzz.modes.check.examination import Examination
from fuzz.modes.check.filing import Filing, Verdict
from fuzz.modes.check.junit import junit_xml
from fuzz.modes.check.request import Request, in_brief, running_example

_STYLES = {"ok": "green", "FAILED": "bold red", "not checked": "yellow"}


def _can_explore() -> bool:
    try:
        require_atheris()
    except ToolError:
        warn("fuzzing needs atheris on Linux, so only the example's close variations are tried")
        return False
    return True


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
    deadline = started + options.seconds(time)
    if junit and junit.is_dir():
        raise InputError(f"--junit {junit}: is a folder")
    backends, jobs = chosen_or_installed(backend or ()), jobs or options.cores()
    seed = random.randrange(10**6) if seed is None else seed
    setup = options.setup_for(keras, [*request.imports, *(imports or ())])
    setup = replace(setup, traces_edges=_can_explore(), preloads=True)
    with exclusively(out), ThreadPoolExecutor(jobs) as threads, Workers(setup, backends) as workers:
        list(threads.map(workers.handshake, backends))
        example = running_example(request, workers)
        say(f"Checking {in_brief(example)} on {', '.join(backends)} (seed {seed}).")
        if not request.inputs:
            say("That shape is a guess; --input gives another.", "dim")
        examination = Examination(workers, request.module, example, threads)
        filing = Filing(examination, out)
        examination.look_closely()
        for report in filing.revisit():
            say(f"{report.id} is gone, and now marked fixed.", "green")
        filing.file_suspects()
        if clock.monotonic() < deadline:
            examination.train()
        if setup.traces_edges:
            examination.explore(deadline, jobs, random.Random(seed))
        filing.file_suspects()
        examination.tally.cpu_seconds = tree_cpu_seconds()
    examination.tally.save(out, {"backends": backends, "seed": seed})
    verdicts, seconds = filing.verdicts(), clock.monotonic() - started
    _say_verdicts(verdicts)
    failed = sum(verdict.outcome == "FAILED" for verdict in verdicts)
    cases = examination.tally.counts["checks"]
    say(f"{failed} of {len(verdicts)} properties failed; {cases} cases in {seconds:.0f} s.", "bold")
    if junit:
        write_whole(junit, junit_xml(example.target, verdicts, seconds))
    raise Exit(int(failed > 0))
