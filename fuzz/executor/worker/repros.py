"""Runs repro.py as its reader will, in a copy of an interpreter that has run nothing yet.

It has imported Keras, which is most of what a repro costs, and what every repro starts with.
"""

import importlib
import os
import runpy
import signal
import subprocess
import sys
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn

from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.attempts import Attempt
from kerasfuzz.fuzz.executor.protocol import Ending, Refusal, Repros
from kerasfuzz.triage.repro import IN_THE_CHILD

# Enough of the output for the last traceback's own message.
_LAST_BYTES = 4000
# A server imports this before any child moves into a folder of its own.
USERS_FOLDER = Path.cwd()


def share_compiled_code(folder: Path) -> None:
    """Two thirds of a repro's time on JAX go into compiling what other repros have compiled."""
    if jax := sys.modules.get("jax"):
        jax.config.update("jax_compilation_cache_dir", str(folder))
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)


def run(text: str) -> NoReturn:
    """Run one script, and end with its exit status."""
    status = 1
    try:
        repro = Path.cwd() / "repro.py"
        repro.write_text(text, "utf-8")
        sys.argv = [str(repro)]
        os.chdir(USERS_FOLDER)  # The user's modules may open files there.
        runpy.run_path(str(repro), run_name="__main__")
        status = 0
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except Exception:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


def _run_confined(text: str, seconds: int) -> Ending:
    from kerasfuzz.fuzz.executor.worker.attempts import serving  # It imports Keras.

    places = USERS_FOLDER / "repro.py", USERS_FOLDER, Path.home() / ".keras"
    attempt = Attempt(text, *places, (IN_THE_CHILD,), 0, seconds)
    answer = serving.answer_to(attempt, platforms.can_fork())
    if isinstance(answer, Refusal):
        return Ending(1, answer.message)
    return Ending(1, answer.ending.error.headline) if answer.ending else Ending(0, "")


def _run_apart(text: str, seconds: int) -> Ending:
    with Path("output").open("wb") as output:
        if not platforms.can_fork():
            Path("repro.py").write_text(text, "utf-8")
            command = [sys.executable, "repro.py"]
            status = subprocess.call(command, stdout=output, stderr=output, timeout=seconds)
        elif child := os.fork():
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        else:
            for stream in (1, 2):
                os.dup2(output.fileno(), stream)
            signal.alarm(seconds)
            run(text)
    return Ending(status, Path("output").read_bytes()[-_LAST_BYTES:].decode(errors="replace"))


def serve_many(line: Connection, request: Repros) -> NoReturn:
    """Import the Keras that `request` names, and answer with how each of its scripts ends."""
    sys.path.insert(0, str(request.folder))
    os.environ["PYTHONPATH"] = str(request.folder)  # The repro of a crash starts a process.
    sys.dont_write_bytecode = False  # The next commit shares most files with this one.
    try:
        importlib.import_module("keras")
    except Exception as error:
        line.send(f"{type(error).__name__}: {error}")
    else:
        ways = {
            x: _run_confined if is_confined else _run_apart
            for x, is_confined in request.scripts.items()
        }
        line.send([way(text, request.seconds) for text, way in ways.items()])
    os._exit(0)
