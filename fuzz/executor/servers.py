"""The two ways to start a fork server: as a new interpreter, or as a fork of another server."""

import contextlib
import io
import os
import pickle
import subprocess
import sys
from multiprocessing.connection import Client
from typing import IO, Any, cast

from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.protocol import Fork, Reap, Refusal, Server, Start

# Time for a server to reap its children, so that their CPU time is counted, before it is killed.
_GRACE_SECONDS = 1.0
_BOOT = "from kerasfuzz.fuzz.executor.worker.forkserver import main; main()"


class Spawned:
    def __init__(self, order: Start) -> None:
        self._order, self.log = order, order.folder / "server.log"
        with self.log.open("wb") as errors:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
            options: dict[str, Any] = pipes | platforms.OWN_GROUP
            command = [sys.executable, "-P", "-c", _BOOT]
            self._process = subprocess.Popen(command, bufsize=0, env=order.variables, **options)
        self.lifeline = cast(IO[bytes], self._process.stdin)

    def start(self) -> Server | Refusal:
        pickle.dump(self._order, self.lifeline)
        # Not to its end: a venv's launcher on Windows holds the pipe open.
        with io.BufferedReader(cast(io.RawIOBase, self._process.stdout)) as answers:
            return cast(Server | Refusal, pickle.load(answers))

    def wait(self) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)

    def kill(self) -> int | None:
        with self._process:
            platforms.kill_group(self._process.pid)
        return self._process.returncode


class Forked:
    """It shares with its siblings the time and the memory that importing the backends takes."""

    def __init__(self, order: Start, zygote: Server) -> None:
        self._order, self._address = order, platforms.address(zygote.folder)
        self.lifeline = Client(self._address)
        self.lifeline.send(Fork(True, os.getpid()))
        self._pid = self.lifeline.recv()
        self.log = zygote.folder / f"{self._pid}.log"

    def start(self) -> Server | Refusal:
        self.lifeline.send(self._order)
        return cast(Server | Refusal, self.lifeline.recv())

    def wait(self) -> None:
        """The zygote does that."""

    def kill(self) -> int | None:
        platforms.kill_group(self._pid)
        self.lifeline.close()
        with contextlib.suppress(EOFError, OSError), Client(self._address) as line:
            line.send(Reap(self._pid))
            return cast(int, line.recv())
        return None
