"""What a visit costs the client of a Dask cluster, and so how many workers one client can feed.

    python -m benchmarks.cluster [--time 3m]

The scheduler and two workers run on this machine, bound to 127.0.0.1.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import typer

from benchmarks.campaigns import run_campaign, stats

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

    def add_worker(self, **variables: str) -> subprocess.Popen[bytes]:
        return self._start("worker", self.address, "--no-nanny", "--nthreads", "1", **variables)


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


def main(time: str = "3m") -> None:
    with loopback_cluster() as cluster:
        cluster.add_worker()
        cluster.add_worker()
        out = cluster.folder / "out"
        run_campaign(out, "--cluster", cluster.address, "--backend", "jax", "--time", time)
        figures = stats(out)
    # All of the client's time is charged to the visits: its start, and filing findings too.
    cost = figures["client_cpu_seconds"] / figures["slices"]
    working = sum(figures["time"].values()) / figures["slices"]
    print(f"{figures['slices']} visits, {len(figures['new'])} findings.")
    print(f"For each visit the client spends {cost:.2f} CPU-seconds, and workers {working:.1f}.")
    print(f"So one client can feed about {working / cost:.0f} worker threads.")


if __name__ == "__main__":
    typer.run(main)
