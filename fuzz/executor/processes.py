"""The workers's handles on a warm parent and on its children."""

import contextlib
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from multiprocessing.connection import Connection, Pipe
from multiprocessing.reduction import sendfds
from pathlib import Path
from typing import Any

import psutil

from corpus.errors import InputError, ToolError
from corpus.failure import Error
from corpus.values import Case
from fuzz.executor.backends import Backend
from fuzz.executor.deaths import post_mortem
from fuzz.executor.environment import environment
from fuzz.executor.protocol import Handshake, Refusal, Setup

_POLL_SECONDS = 0.25

# Our own folder goes first just long enough to bind our private package names.
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[2]); import corpus, fuzz, minimizer, triage;"
    "del sys.path[0]; from fuzz.executor.worker.forkserver import main; main()"
)


class ParentDied(Exception):
    pass


class ChildDied(Exception):
    def __init__(self, error: Error, case_in_flight: Case | None) -> None:
        self.error, self.case_in_flight = error, case_in_flight


def _raise_refusal(refusal: Refusal, backend: Backend) -> None:
    if refusal.is_users_fault:
        raise InputError(refusal.message)
    raise ToolError(f"the {backend} worker failed: {refusal.message}")


class Parent:
    def __init__(self, setup: Setup, backend: Backend) -> None:
        self.backend = backend
        self.scratch = Path(tempfile.mkdtemp(prefix="kerasfuzz-"))
        self._lock = threading.Lock()
        self.control, theirs = Pipe()
        with theirs, (self.scratch / "parent.log").open("wb") as log:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-c",
                    _BOOT,
                    str(theirs.fileno()),
                    Path(__file__).parents[2],
                ],
                env=environment(setup, backend, self.scratch),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Out of reach of Ctrl-C, and killed as one group.
            )
        self.control.send((setup, backend, self.scratch))

    def greet(self) -> Handshake:
        """Wait until it has imported Keras."""
        try:
            handshake: Handshake | Refusal = self.control.recv()
        except (EOFError, OSError):
            log = self.scratch / "parent.log"
            text = log.read_text(errors="replace").strip() if log.exists() else ""
            handshake = Refusal(f"it died while starting. {text[-300:]}")
        if isinstance(handshake, Refusal):
            self.kill()
            _raise_refusal(handshake, self.backend)
        assert isinstance(handshake, Handshake)
        return handshake

    def fork(self, clean: bool) -> "Child":
        if not self.backend.may_fork:  # The parent becomes its own only child.
            self.control.send(clean)
            return Child(self, self.process.pid, self.control)
        ours, theirs = Pipe()
        try:
            with theirs, self._lock:
                self.control.send(("fork", clean))
                with socket.socket(fileno=os.dup(self.control.fileno())) as carrier:
                    sendfds(carrier, [theirs.fileno()])
                return Child(self, self.control.recv(), ours)
        except (EOFError, OSError, psutil.Error) as error:
            raise ParentDied from error

    def reap(self, pid: int) -> int:
        if pid == self.process.pid:
            return self.process.wait()
        try:
            with self._lock:
                self.control.send(("reap", pid))
                return int(self.control.recv())
        except (EOFError, OSError) as error:
            raise ParentDied from error

    def kill(self) -> None:
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        shutil.rmtree(self.scratch, ignore_errors=True)


class Child:
    def __init__(self, parent: Parent, pid: int, line: Connection) -> None:
        self.parent, self.line = parent, line
        self.process = psutil.Process(pid)
        self.requests = 0
        self._first_size = 0

    def _file(self, suffix: str) -> Path:
        return self.parent.scratch / f"{self.process.pid}{suffix}"

    def growth(self) -> int:
        """Return the bytes that it has gained since this was first asked."""
        with contextlib.suppress(psutil.Error):
            size = self.process.memory_info().rss
            self._first_size = self._first_size or size
            return size - self._first_size
        return 0

    def send(self, request: Any) -> None:
        self.requests += 1
        with contextlib.suppress(OSError):  # `receive` will find out how it died.
            self.line.send(request)

    def receive(self, patience: float) -> Any:
        try:
            if not self._answers_within(patience):
                self.process.send_signal(signal.SIGUSR1)  # It writes its stack.
                time.sleep(_POLL_SECONDS)
                raise self._death(hung_for=patience)
            answer = self.line.recv()
        except (EOFError, OSError, psutil.Error):
            raise self._death(hung_for=None) from None
        if isinstance(answer, Refusal):
            self.retire()
            _raise_refusal(answer, self.parent.backend)
        return answer

    def _answers_within(self, patience: float) -> bool:
        """Time spent waiting for a core on a busy machine does not count against it."""
        if self.line.poll(_POLL_SECONDS):
            return True
        spent, cpu = _POLL_SECONDS, sum(self.process.cpu_times()[:2])
        while not self.line.poll(_POLL_SECONDS):
            before, cpu = cpu, sum(self.process.cpu_times()[:2])
            is_asleep = self.process.status() != psutil.STATUS_RUNNING
            spent += _POLL_SECONDS if is_asleep else cpu - before
            if spent > patience:
                return False
        return True

    def ending(self, patience: float) -> tuple[int, str]:
        """Wait until it ends, or else end it. Return its exit status and its output."""
        with contextlib.suppress(OSError, psutil.Error):
            self._answers_within(patience)
        words = self._log()
        return self._end(), words

    def _log(self) -> str:
        with contextlib.suppress(OSError):
            return self._file(".log").read_text(errors="replace")
        return ""

    def _death(self, hung_for: float | None) -> ChildDied:
        text, case = self._log(), None
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            case = pickle.loads(self._file(".case").read_bytes())
        return ChildDied(post_mortem(self._end(), text, hung_for), case)

    def _end(self) -> int:
        with contextlib.suppress(psutil.Error):
            self.process.kill()
        self.line.close()
        status = self.parent.reap(self.process.pid)
        for suffix in (".log", ".case"):
            self._file(suffix).unlink(missing_ok=True)
        shutil.rmtree(
            self._file("") if self.parent.backend.may_fork else self.parent.scratch,
            ignore_errors=True,
        )
        return status

    def retire(self, gently: bool = False) -> None:
        """End it. Ended gently, it first saves the line coverage that it has measured."""
        with contextlib.suppress(OSError, ParentDied):
            if gently:
                self.line.send(None)
                self.line.poll(60)
            self._end()
