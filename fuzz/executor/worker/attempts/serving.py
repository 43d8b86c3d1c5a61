"""A child of the server for repros that forks once more for each try, and so stays unused."""

import contextlib
import faulthandler
import importlib
import math
import os
import pickle
import shutil
import signal
import sys
import time
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn

import psutil

from kerasfuzz.corpus.api import Site
from kerasfuzz.fuzz.executor.attempts import Attempt, Result
from kerasfuzz.fuzz.executor.deaths import post_mortem
from kerasfuzz.fuzz.executor.protocol import Refusal
from kerasfuzz.fuzz.executor.tape import Ending
from kerasfuzz.fuzz.executor.worker.attempts.running import run

# Importing these takes seconds, and starts nothing that a fork would break.
_WORTH_KEEPING = (
    *("keras", "jax", "tensorflow", "torch", "sympy", "h5py", "rich"),
    *("numpy", "scipy", "pandas", "sklearn", "matplotlib", "PIL"),
)
_RESULT = "result.pickle"


def _answer(attempt: Attempt, scratch: Path) -> Result | Refusal:
    faulthandler.enable(all_threads=False)
    try:
        return run(attempt, scratch)
    except Exception:
        return Refusal(traceback.format_exc())
    finally:
        for worker in psutil.Process().children(recursive=True):  # Of a data loader, say.
            with contextlib.suppress(psutil.Error):
                worker.kill()


def _in_a_fork(attempt: Attempt, scratch: Path) -> Result | Refusal:
    started = time.monotonic()
    os.ftruncate(sys.stderr.fileno(), 0)
    if not (child := os.fork()):
        try:
            signal.alarm(math.ceil(attempt.seconds))
            (scratch / _RESULT).write_bytes(pickle.dumps(_answer(attempt, scratch)))
        finally:
            os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if (scratch / _RESULT).exists():
        answer: Result | Refusal = pickle.loads((scratch / _RESULT).read_bytes())
        return answer
    log = Path.cwd().with_suffix(".log").read_text("utf-8", "replace")
    death = post_mortem(status, log, attempt.seconds if status == -signal.SIGALRM else None)
    own = (x for x in reversed(death.frames) if x.file == attempt.file.name)
    return Result(Ending(death, next(own, Site("", 0, "")), "backend"), time.monotonic() - started)


def answer_to(attempt: Attempt, may_fork: bool) -> Result | Refusal:
    """Without a fork, this process is of no further use."""
    (scratch := Path.cwd() / "try").mkdir()
    if not may_fork:
        return _answer(attempt, scratch)
    try:
        return _in_a_fork(attempt, scratch)
    finally:
        shutil.rmtree(scratch)


def serve(line: Connection, attempt: Attempt, may_fork: bool) -> NoReturn:
    try:
        while attempt:
            line.send(answer := answer_to(attempt, may_fork))
            if not may_fork:
                break
            for name in answer.modules if isinstance(answer, Result) else ():
                with contextlib.suppress(Exception):
                    if name.partition(".")[0] in _WORTH_KEEPING:
                        importlib.import_module(name)
            attempt = line.recv()
    finally:
        os._exit(0)
