"""Starts and stops fork servers, in the process that owns them, for every process that asks.

So all job processes share one server for each backend, and no server depends on a job's life.
"""

import atexit
import contextlib
import functools
import itertools
import pickle
import shutil
import threading
import warnings
from collections import defaultdict
from collections.abc import Callable
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.backends import installed_built_ins, may_fork
from kerasfuzz.fuzz.executor.environment import environment
from kerasfuzz.fuzz.executor.protocol import BACKLOG, Refusal, Server, Setup, Start
from kerasfuzz.fuzz.executor.servers import Forked, Spawned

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
        self._processes: dict[Path, Spawned | Forked] = {}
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

    def _zygote(self, setup: Setup, backend: Backend) -> Server | None:
        """Return the server to fork this one from, if it would import TensorFlow and JAX anyway."""
        if setup.lacks_keras or not (setup.preloads and backend.is_built_in and may_fork(backend)):
            return None
        # Some builds of torch crash unless they are imported before TensorFlow.
        first = installed_built_ins()[0]
        return self.server(Setup(setup.keras, preloads=True, lacks_keras=True), first)

    def _launch(self, order: Start, tries: int = 2) -> Spawned | Forked:
        zygote = self._zygote(order.setup, order.backend) if tries else None
        with self._lock:
            self.check_open()
            order.folder.mkdir(exist_ok=True)
            if not zygote:
                return self._processes.setdefault(order.folder, Spawned(order))
            with contextlib.suppress(EOFError, OSError):
                return self._processes.setdefault(order.folder, Forked(order, zygote))
        # It has been killed. Without a new one, each later server would hold its own imports.
        if process := self._processes.pop(zygote.folder, None):
            process.kill()  # Its folder stays, for the logs of the servers that outlive it.
        return self._launch(order, tries - 1)

    def _start(self, setup: Setup, backend: Backend) -> Server:
        folder = self._folder / str(next(self._numbers))
        process = self._launch(Start(setup, backend, folder, environment(setup, backend, folder)))
        try:
            answer = process.start()
        except (EOFError, OSError, pickle.UnpicklingError):
            output = process.log.read_text("utf-8", "replace")
            answer = Refusal(f"it died while starting. {output[-300:]}")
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
        status = process.kill()
        shutil.rmtree(folder, ignore_errors=True)
        return status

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
            process.lifeline.close()  # As our death would.
        for process in processes.values():
            process.wait()
        for folder in processes:
            self.stop(folder)
        shutil.rmtree(self._folder, ignore_errors=True)
