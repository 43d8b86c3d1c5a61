"""`kerasfuzz record`."""

import os
import signal
from pathlib import Path
from typing import Annotated, NoReturn

from typer import Argument, Exit

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import command, counted, line_of, one_line, warn
from kerasfuzz.fuzz.engine.ownership import claim
from kerasfuzz.fuzz.modes.record import Stored, store_cases
from kerasfuzz.fuzz.recording.running import Process, run_python

_MOST_REASONS = 15


def _say(stored: Stored, out: Path) -> None:
    """All on standard error: standard output is the script's."""
    reasons = sorted(stored.unexpressed.items(), key=lambda item: -len(item[1]))
    for (api, reason), entries in reasons[:_MOST_REASONS]:
        more = f", and {len(entries) - 1} more" if len(entries) > 1 else ""
        warn(f"{api}: {one_line(reason)} ({line_of(entries[0].line)}{more})", "not expressed")
    if rest := reasons[_MOST_REASONS:]:
        calls = counted(sum(len(entries) for _, entries in rest), "more call")
        warn(f"{calls}, for {counted(len(rest), 'other reason')}", "not expressed")
    for path in stored.with_data:
        warn(f"{path} holds your own data, since its failure needs that", "note")
    if not stored.targets:
        warn("no Keras call of your own code could be made a case", "recorded")
        return
    cases = f"{counted(stored.new, 'new case')} of {counted(len(stored.targets), 'API')}"
    repeats = f", and {counted(stored.known, 'repeat')}" if stored.known else ""
    warn(f"{cases} in {out / 'corpus'}{repeats}", "recorded")
    warn("fills stand for your data, and weights, paths and layer names are left out", "note")
    warn(command("run", out=out), "next")


def _wait_in_its_place(process: Process) -> int:
    """Ctrl-C reaches the script by itself, and a request to end is passed on to it."""
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    terminate = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    try:
        return process.wait()
    finally:
        signal.signal(signal.SIGINT, interrupt)
        signal.signal(signal.SIGTERM, terminate)


def _end_as(status: int) -> NoReturn:
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    raise Exit(status)


def record(
    arguments: Annotated[list[str], Argument(metavar="-- ARGS", help="What follows `python`.")],
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
) -> None:
    """Run `python ARGS`, and store its Keras calls as cases. The exit status is the script's."""
    setup = options.setup_for(keras, ())
    claim(out)  # Not only after an hour of training.
    recording = run_python(arguments, {}, setup.keras, _wait_in_its_place)
    try:
        _say(store_cases(recording, setup.keras, out), out)
    except (InputError, ToolError) as error:
        warn(f"the calls could not be stored: {error}", "error")
    _end_as(recording.status)
