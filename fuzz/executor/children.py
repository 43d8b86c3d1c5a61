"""The caller's side of a fork server's child: asking it, timing it, and ending it."""

import contextlib
import os
import shutil
import time
from collections import deque
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Client
from typing import Any

import psutil

from kerasfuzz.corpus.failure import Error
from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.deaths import post_mortem
from kerasfuzz.fuzz.executor.protocol import (
    MEMORY_ALLOWANCE,
    Fork,
    Import,
    Reap,
    Refusal,
    Server,
    Setup,
)
from kerasfuzz.fuzz.executor.supervisor import Supervisor, ask

# How often a silent child is looked at, and how long it gets to write its stack.
_POLL_SECONDS = 0.25
# Only a backstop: saving line coverage takes about a second.
_SAVE_SECONDS = 60
# Before it answers the first of several scripts, a child may compile them all.
_SECONDS_TO_PREPARE = 0.25
# A large library is instrumented on its first import.
_IMPORT_SECONDS = 300


class ServerDied(Exception):
    pass


class ChildDied(Exception):
    def __init__(self, error: Error) -> None:
        self.error = error


class Child:
    def __init__(self, supervisor: str, server: Server, clean: bool) -> None:
        self._supervisor, self._server, self.requests = supervisor, server, 0
        with self._replacing_a_dead_server():
            self._line = Client(platforms.address(server.folder))
            self._line.send(Fork(clean, os.getpid()))
            self._process = psutil.Process(self._line.recv())
        # The requests that it has, and whose answers have yet to be read.
        self._sent: deque[Any] = deque()
        # On Windows, the exit status does not tell that we killed it.
        self._has_outgrown = False
        self._last_heap, self._first_size = (0.0, 0), 0
        self._first_size = self.gained()
        self._folder = server.folder / str(self._process.pid)

    @contextlib.contextmanager
    def _replacing_a_dead_server(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError, psutil.Error) as error:
            ask(self._supervisor, Supervisor.stop, self._server.folder)
            raise ServerDied from error

    def gained(self) -> int:
        """Return the bytes that it shares with no other process, less those that it began with."""
        with contextlib.suppress(psutil.Error):
            process, is_forked = self._process, self._server.forks
            size = process.memory_full_info().uss if is_forked else process.memory_info().rss
            return int(size) - self._first_size
        return 0

    def send_ahead(self, requests: Sequence[Any]) -> None:
        """Send them as one message. Each answer must then be asked for, in this order."""
        with contextlib.suppress(OSError):
            self._line.send(list(requests))
            self._sent += requests
            self.requests += 1  # A death may be that of a later one, so it is tried again alone.

    @property
    def has_more_to_answer(self) -> bool:
        return bool(self._sent)

    def can_answer(self, request: Any) -> bool:
        return not self._sent or self._sent[0] == request

    def ask(self, request: Any, timeout: float, growth: int = MEMORY_ALLOWANCE) -> Any:
        hung_for, timeout = None, timeout + _SECONDS_TO_PREPARE * len(self._sent)
        with contextlib.suppress(EOFError, OSError, psutil.Error):
            if self._answers(request, timeout, growth):
                return self._line.recv()
            hung_for = timeout
            platforms.ask_for_stack(self._process)
            time.sleep(_POLL_SECONDS)
        raise ChildDied(post_mortem(*self._end(), hung_for, self._has_outgrown))

    def become(self, setup: Setup) -> None:
        """Make a child of a server for repros into a worker that traces nothing."""
        self.ask(setup, _IMPORT_SECONDS)
        self.requests = 0

    def import_user_modules(self) -> Refusal | None:
        try:
            refusal: Refusal | None = self.ask(Import(), _IMPORT_SECONDS)
        except ChildDied as death:
            return Refusal(f"cannot import your code: {death.error.headline}", is_users_fault=True)
        self.requests = 0
        self._first_size += self.gained()
        if refusal:
            self.retire()
        return refusal

    def run_to_its_end(self, request: Any, timeout: float) -> tuple[int, str]:
        """Wait until it ends, or else end it. Return its exit status and its output."""
        with contextlib.suppress(OSError, psutil.Error):
            self._answers(request, timeout)
        return self._end()

    def _heap(self) -> int:
        memory = self._process.memory_info()
        return int(memory.rss - getattr(memory, "shared", 0))

    def _answers(self, request: Any, timeout: float, growth: int = MEMORY_ALLOWANCE) -> bool:
        """Time spent waiting for a core on a busy machine does not count against it."""
        self.requests += 1
        if time.monotonic() - self._last_heap[0] > _POLL_SECONDS:  # Reading takes as long as an op.
            self._last_heap = time.monotonic(), self._heap()
        limit = self._last_heap[1] + growth
        self._sent.popleft() if self._sent else self._line.send(request)
        if self._line.poll(_POLL_SECONDS):
            return True
        spent, cpu = _POLL_SECONDS, sum(self._process.cpu_times()[:2])
        while not self._line.poll(_POLL_SECONDS):
            before, cpu = cpu, sum(self._process.cpu_times()[:2])
            is_asleep = platforms.is_asleep(self._process, cpu > before)
            spent += _POLL_SECONDS if is_asleep else cpu - before
            if spent > timeout:
                return False
            if self._heap() > limit:
                self._has_outgrown = True
                self._process.kill()
        return True

    def _end(self) -> tuple[int, str]:
        log, output = self._folder.with_suffix(".log"), ""
        with contextlib.suppress(OSError):
            output = log.read_text("utf-8", "replace")
        with self._line, contextlib.suppress(OSError, psutil.Error):
            self._process.kill()
            self._line.poll(_POLL_SECONDS)  # So that the shared server need not wait for it.
        if not self._server.forks:
            return ask(self._supervisor, Supervisor.stop, self._server.folder) or 0, output
        log.unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)
        with (
            self._replacing_a_dead_server(),
            Client(platforms.address(self._server.folder)) as line,
        ):
            line.send(Reap(self._process.pid))
            return line.recv(), output

    def retire(self, gently: bool = False) -> None:
        """End it. Ended gently, it first saves the line coverage that it has measured."""
        with contextlib.suppress(ServerDied):
            self.run_to_its_end(None, _SAVE_SECONDS) if gently else self._end()
