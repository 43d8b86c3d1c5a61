"""A Dask scheduler and workers on this machine, bound to 127.0.0.1."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

_ON_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class LoopbackCluster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: list[subprocess.Popen[bytes]] = []
        announcement = folder / "scheduler.json"
        scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(announcement))
        self.address = ""
        while not self.address and scheduler.poll() is None:
            time.sleep(0.1)
            with contextlib.suppress(OSError, ValueError):
                self.address = json.loads(announcement.read_text())["address"]

    def _start(self, *words: str, **variables: str) -> subprocess.Popen[bytes]:
        own = tempfile.mkdtemp(dir=self.folder)
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *_ON_LOOPBACK],
            cwd=own,
            env=os.environ | {"TMPDIR": own} | variables,
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        return process

    def add_worker(self, threads: int = 1, **variables: str) -> subprocess.Popen[bytes]:
        options = ("--no-nanny", "--nthreads", str(threads))
        return self._start("worker", self.address, *options, **variables)


@contextlib.contextmanager
def loopback_cluster() -> Iterator[LoopbackCluster]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        cluster = LoopbackCluster(Path(folder))
        try:
            yield cluster
        finally:
            for process in cluster.processes:
                process.kill()
                process.wait()
