"""`kerasfuzz check`."""

import time as clock
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.porting import say_columns
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.cli.terminal import one_line, say, warn
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.engine.pool import LocalPool
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.backends import chosen_or_installed
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.tracers import available_tracer
from kerasfuzz.fuzz.executor.user_code import SAVED_MODEL
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.brief import in_brief
from kerasfuzz.fuzz.modes.check.examination import Examination, drop_backends_that_cannot_import
from kerasfuzz.fuzz.modes.check.junit import junit_xml
from kerasfuzz.fuzz.modes.check.porting import DATA_FILES, Batch, compare
from kerasfuzz.fuzz.modes.check.request import Request
from kerasfuzz.fuzz.modes.check.verdicts import Fault, Summary, Verdict, failed_count

_STYLES = {"ok": "green", "FAILED": "bold red", "not checked": "yellow"}


# With more rows for one reason than this, the table has one line for them all.
_MOST_ALIKE = 10
# A whole model takes this many times as long as a layer before it counts as hung.
_MODEL_TIMEOUT_FACTOR = 4


def _say_fault(fault: Fault, heading: str = "") -> None:
    status = "" if fault.report.status == "new" else f" ({fault.report.status})"
    say(f"  {heading}{one_line(fault.headline)}{status}", "bold")
    for detail in fault.details:
        say(f"    {detail[:10]}{one_line(detail[10:], 300)}")


def _say_verdicts(verdicts: list[Verdict]) -> None:
    for verdict in verdicts:
        notes = {"ok": ", ".join(verdict.backends), "not checked": verdict.why_unchecked}
        line = f"{verdict.name:<15} {verdict.outcome:<12} {notes.get(verdict.outcome, '')}"
        say(line.rstrip(), _STYLES[verdict.outcome])
        for fault in verdict.faults:
            _say_fault(fault)


def _say_classes(summaries: list[Summary], module: str) -> None:
    alike = Counter(each.why_unchecked for each in summaries if each.why_unchecked)
    rows = [
        (each.name.removeprefix(f"{module}."), each.outcome, each.note)
        for each in summaries
        if alike[each.why_unchecked] <= _MOST_ALIKE
    ]
    rows += [(f"{n} others", "not checked", why) for why, n in alike.items() if n > _MOST_ALIKE]
    width = max(len(name) for name, _, _ in rows)
    for name, outcome, note in rows:
        say(f"{name:<{width}}  {outcome:<12} {one_line(note, 300)}", _STYLES[outcome])
    faults = {x.report.id: x for each in summaries for v in each.verdicts for x in v.faults}
    for fault in faults.values():
        say()
        _say_fault(fault, f"{fault.report.target.rpartition('.')[2]}, {fault.report.category}: ")


def _say_start(examination: Examination, request: Request) -> None:
    examples, backends = (
        list(examination.judge.examples.values()),
        examination.judge.workers.backends,
    )
    classes = f"{len(examples)} class{'' if len(examples) == 1 else 'es'} of {request.module.text}"
    subject = in_brief(examples[0].alone()) if request.name else classes
    say(f"Checking {subject} on {', '.join(backends)} (seed {examination.search.seed}).")
    if request.name and not request.inputs:
        say("--input gives another shape.", "dim")


def _conclusion(summaries: list[Summary], request: Request, tally: Tally) -> tuple[int, str]:
    """Return how much has failed, and that in words."""
    verdicts = [verdict for each in summaries for verdict in each.verdicts]
    if not verdicts:
        raise ToolError("nothing was checked: each line above says why")
    failed = failed_count(verdicts, tally)
    if request.name:
        return failed, f"{failed} of {len(verdicts)} properties failed"
    counts = Counter(each.outcome for each in summaries)
    return failed, ", ".join(f"{counts[each]} {each.lower()}" for each in _STYLES)


def _ports(subject: str, data: str, setup: Setup, backends: list[str]) -> bool:
    request, batch = Request.parse(subject), Batch.read(data)
    with Workers(setup, backends) as workers:
        _leave_out_what_cannot_import(workers, 1)
        say(f"Running {subject} on {len(batch)} samples, on {', '.join(workers.backends)}.")
        return say_columns(*compare(workers, request.api(workers.registry.catalog), batch))


def _leave_out_what_cannot_import(workers: Workers, jobs: int) -> None:
    for name, reason in drop_backends_that_cannot_import(workers, jobs).items():
        warn(f"{name} is left out: {one_line(reason, 300)}")


def check(
    subject: Annotated[
        str,
        Argument(
            metavar="PACKAGE|FILE.py[:NAME]|FILE.keras",
            help="With :NAME, one class or function. Without, all that are public.",
        ),
    ],
    init: Annotated[
        list[str] | None,
        Option("--init", metavar="KEY=VALUE", help="An argument of the constructor."),
    ] = None,
    inputs: Annotated[
        list[str] | None,
        Option(
            "--input",
            metavar="[NAME=]SHAPE[:DTYPE]",
            help="An input, batch first, such as 2,5,8 or 2,5:int32. Default: a usual shape. "
            "For a .keras file, it may be your own batch, as .npy or .npz.",
        ),
    ] = None,
    accept: Annotated[
        list[str] | None,
        Option("--accept", metavar="PROPERTY", help="A property that you break on purpose."),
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
    """Test your own layers, models, losses and whatever else Keras calls. Your code is run."""
    backends = chosen_or_installed(backend or ())
    if data := [each for each in inputs or () if each.endswith(DATA_FILES)]:
        if not subject.endswith(SAVED_MODEL) or inputs != data[:1] or init or accept or junit:
            raise InputError(f"--input {data[0]}: real data goes with a .keras file alone")
        raise Exit(
            int(
                not _ports(
                    subject,
                    data[0],
                    options.setup_for(keras, [subject, *(imports or ())]),
                    backends,
                )
            )
        )
    started, request = (
        clock.monotonic(),
        Request.parse(subject, init or (), inputs or (), accept or ()),
    )
    search = options.search(out, seed, time, executions, jobs, backend or ())
    if junit and junit.is_dir():
        raise InputError(f"--junit {junit}: is a folder")
    setup = options.setup_for(keras, [*request.imports, *(imports or ())])
    setup = replace(setup, traces_edges=bool(available_tracer()), preloads=True)
    if not setup.traces_edges:
        warn("fuzzing needs atheris or Python 3.12, so only close variations are tried")
    with exclusively(out, "stats.json"), Workers(setup, backends) as workers:
        _leave_out_what_cannot_import(workers, search.jobs)
        catalog = workers.registry.catalog
        if any(
            x.is_model for x in ([request.api(catalog)] if request.name else request.apis(catalog))
        ):
            workers.timeout *= _MODEL_TIMEOUT_FACTOR
        _say_start(examination := Examination(workers, request, search), request)
        for report in examination.revisit():
            say(f"{report.id} is gone, and now marked fixed.", "green")
        if (engine := examination.run(LocalPool(search.jobs), Quiet())).was_interrupted:
            raise Exit(130)
        summaries, seconds = examination.summaries(engine), clock.monotonic() - started
    say()
    if request.name:
        _say_verdicts(summaries[0].verdicts)
    else:
        _say_classes(summaries, request.module.name)
    say()
    if junit:
        name = summaries[0].name if request.name else request.module.name
        write_whole(junit, junit_xml(name, summaries, seconds))
    failed, words = _conclusion(summaries, request, engine.tally)
    say(f"{words}; {engine.tally.counts['checks']} cases in {seconds:.0f} s.", "bold")
    raise Exit(int(failed > 0))
