"""The `kerasfuzz` command: the list of commands, and the exit status of each kind of error."""

import io
import os
import signal
import sys
import traceback
import warnings
from typing import NoReturn

import typer

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.fuzz.cli import (
    baseline,
    bisect,
    check,
    coverage,
    diff,
    info,
    issue,
    merge,
    prune,
    record,
    replay,
    report,
    run,
    triage,
)
from kerasfuzz.fuzz.cli.terminal import warn

app = typer.Typer(
    help="Find, shrink and report bugs in Keras 3.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    run.run,
    replay.replay,
    triage.minimize,
    triage.triage,
    issue.issue,
    issue.mark,
    baseline.baseline,
    check.check,
    record.record,
    report.report,
    merge.merge,
    coverage.coverage,
    prune.prune,
    bisect.bisect,
    diff.diff,
    info.targets,
    info.expected,
    info.doctor,
):
    app.command()(command)


def _fail(message: str, status: int) -> NoReturn:
    warn(message, "error")
    sys.exit(status)


def _write_utf_8() -> None:
    """On Windows a pipe is cp1252, which lacks much of what a case or an error may hold."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def main() -> None:
    _write_utf_8()
    warnings.showwarning = lambda message, *_, **__: warn(str(message))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Like Ctrl-C: clean up, exit 130.
    try:
        app(prog_name="kerasfuzz")
    except InputError as error:
        _fail(" ".join(str(error).splitlines()), 2)
    except ToolError as error:
        _fail(str(error), 3)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # As after `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception:
        traceback.print_exc()
        _fail("this is a bug in kerasfuzz, not in Keras", 3)
