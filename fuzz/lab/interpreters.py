"""Runs a repro as its reader will: in a new interpreter, with none of the workers' hooks."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from multiprocessing.connection import Pipe
from pathlib import Path

from fuzz.backends import Backend
from fuzz.lab.environment import environment
from fuzz.protocol import Setup

# Importing Keras on a busy machine, on top of the lab's patience with the script itself.
_START_SECONDS = 120

# As `python repro.py`, less the garbage collections and the teardown that take a third of its time.
# A forked watcher waits for the pipe from the lab to close, as it does even if the lab is killed.
_RUN = """
import gc, os, runpy, shutil, signal, sys, traceback
lifeline = int(sys.argv.pop())
if not os.fork():
    os.close(2)
    os.read(lifeline, 1)
    shutil.rmtree(os.environ["TMPDIR"], ignore_errors=True)
    os.killpg(0, signal.SIGKILL)
gc.disable()
try:
    runpy.run_path("repro.py", run_name="__main__")
except Exception:
    traceback.print_exc()
    sys.stderr.flush()
    os._exit(1)
os._exit(0)
"""


class Interpreters:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._running: set[subprocess.Popen[str]] = set()

    def run(self, text: str, backend: str, patience: float) -> tuple[int, str]:
        """Return the script's exit status and the end of its standard error."""
        ours, theirs = Pipe()
        with ours, theirs, tempfile.TemporaryDirectory(prefix="kerasfuzz-") as scratch:
            Path(scratch, "repro.py").write_text(text, "utf-8")
            process = subprocess.Popen(
                [sys.executable, "-c", _RUN, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                cwd=scratch,
                env=environment(self.setup, Backend.parse(backend), Path(scratch)),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
                start_new_session=True,
            )
            self._running.add(process)
            try:
                words = process.communicate(timeout=_START_SECONDS + patience)[1]
            except subprocess.TimeoutExpired:
                words = ""
            finally:
                self._running.discard(process)
                _kill(process)
        return process.returncode, words[-20_000:]

    def close(self) -> None:
        for process in list(self._running):
            _kill(process)


def _kill(process: subprocess.Popen[str]) -> None:
    if process.poll() is None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
