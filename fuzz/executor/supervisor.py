"""Starts and stops fork servers, in the process that owns them, for every process that asks.

So all job processes share one server for each backend, and no server depends on a job's life.
"""

import atexit
import contextlib
import functools
import io
import itertools
import pickle
import shutil
import subprocess
import sys
import threading
import warnings
from collections import defaultdict
from collections.abc import Callable
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from typing import IO, Any, Concatenate, ParamSpec, TypeVar, cast

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.environment import environment
from kerasfuzz.fuzz.executor.protocol import BACKLOG, Refusal, Server, Setup

# Time for a server to reap its children, so that their CPU time is counted, before it is killed.
_GRACE_SECONDS = 0.5
_BOOT = "from kerasfuzz.fuzz.executor.worker.forkserver import main; main()"
P = ParamSpec("P")
T = TypeVar("T")


class WorkersClosed(Exception):
    """The workers were closed, as by Ctrl-C, while this thread or process was using them."""


@functools.cache
def _warn_once(message: str) -> None:
    """Each backend's server says the same, and says it again whenever it starts."""
    warnings.warn(message, stacklevel=1)


def ask(address: str, method: Callable[Concatenate[Any, P], T], *a: P.args, **k: P.kwargs) -> T:
    """Call a method of the supervisor at `address`, from any process."""
    try:
        with Client(address) as line:
            line.send((method, a, k))
            answer: T = line.recv()
    except (EOFError, ConnectionError, FileNotFoundError):
        raise WorkersClosed from None
    if isinstance(answer, Exception):
        raise answer
    return answer


class Supervisor:
    def __init__(self) -> None:
        self._folder = platforms.private_folder()
        self.address = platforms.address(self._folder)
        self._listener = Listener(self.address, backlog=BACKLOG)
        self._numbers = itertools.count()
        self._processes: dict[Path, subprocess.Popen[bytes]] = {}
        self._ready: dict[tuple[Setup, str], Server] = {}
        self._starting: dict[tuple[Setup, str], threading.Lock] = defaultdict(threading.Lock)
        self._lock, self._is_closed = threading.Lock(), False
        threading.Thread(target=self._listen, daemon=True).start()
        atexit.register(self.close)

    def _listen(self) -> None:
        with contextlib.suppress(OSError):
            while not self._is_closed:
                line = self._listener.accept()
                threading.Thread(target=self._answer, args=[line], daemon=True).start()

    def _answer(self, line: Connection) -> None:
        with line, contextlib.suppress(EOFError, OSError):
            method, arguments, options = line.recv()
            try:
                answer = method(self, *arguments, **options)
            except Exception as error:
                answer = error
            line.send(WorkersClosed() if self._is_closed else answer)

    def check_open(self) -> None:
        if self._is_closed:
            raise WorkersClosed

    def is_starting(self, setup: Setup, backend: str) -> bool:
        return self._starting[setup, backend].locked()

    def server(self, setup: Setup, backend: str, take: bool = False) -> Server:
        """Return the backend's server. One that may not fork is used up when it is taken."""
        with self._starting[setup, backend]:
            server = self._ready.pop((setup, backend), None)
            if not server or server.folder not in self._processes:
                server = self._start(setup, Backend(backend))
            if server.forks or not take:
                self._ready[setup, backend] = server
            return server

    def _start(self, setup: Setup, backend: Backend) -> Server:
        folder = self._folder / str(next(self._numbers))
        variables, log = environment(setup, backend, folder), folder / "server.log"
        command = [sys.executable, "-P", "-c", _BOOT]
        with self._lock:
            self.check_open()
            folder.mkdir()
            with log.open("wb") as errors:
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
                options: dict[str, Any] = pipes | platforms.OWN_GROUP
                process = subprocess.Popen(command, bufsize=0, env=variables, **options)
            self._processes[folder] = process
        try:
            pickle.dump((setup, backend, folder), cast(IO[bytes], process.stdin))
            # Not to its end: a venv's launcher on Windows holds the pipe open.
            with io.BufferedReader(cast(io.RawIOBase, process.stdout)) as answers:
                answer: Server | Refusal = pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            answer = Refusal(f"it died while starting. {log.read_text('utf-8', 'replace')[-300:]}")
        if isinstance(answer, Refusal):
            self.stop(folder)
            raise answer.as_error(backend)
        for message in answer.handshake.warnings:
            _warn_once(message)
        return answer

    def stop(self, folder: Path) -> int | None:
        """Kill the server that works in `folder`, with its children. Return its exit status."""
        if not (process := self._processes.pop(folder, None)):
            return None
        with process:
            platforms.kill_group(process.pid)
        shutil.rmtree(folder, ignore_errors=True)
        return process.returncode

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        atexit.unregister(self.close)
        with contextlib.suppress(OSError):
            Client(self.address).close()  # Wakes the listening thread.
        with contextlib.suppress(OSError):
            self._listener.close()
        processes = self._processes.copy()
        for process in processes.values():
            cast(IO[bytes], process.stdin).close()  # As our death would.
        for folder, process in processes.items():
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
            self.stop(folder)
        shutil.rmtree(self._folder, ignore_errors=True)
