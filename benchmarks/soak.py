"""A long `make fuzz-jax`, with workers killed at random for half an hour, ten minutes a row.

    python -m benchmarks.soak [--minutes 120] [--kills-from 60] [--out FOLDER]

Memory is the sum of the processes' proportional set sizes, which counts a shared page once. Disk is
the output folder and the run's temporary files.
"""

import contextlib
import os
import random
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
import typer

from kerasfuzz.fuzz.engine.output import read_stats

_SAMPLE_SECONDS, _ROW_MINUTES, _KILLING_MINUTES = 10, 10, 30
# At each sample, so about two a minute.
_KILL_CHANCE = 1 / 3
_COLUMNS = (
    *("minutes", "peak GB", "disk MB", "checks a CPU-second"),
    *("new edges", "new findings", "killed", "coordinator's share"),
)


def _processes(scratch: str) -> list[psutil.Process]:
    """Those that a kill has orphaned are no longer below the run, but keep its environment."""
    everything = psutil.process_iter(["environ"], ad_value={})
    return [x for x in everything if x.info["environ"].get("TMPDIR", "").startswith(scratch)]


def _gigabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e9


def _megabytes(*folders: Path) -> float:
    sizes = subprocess.run(["du", "-sk", *folders], capture_output=True, text=True).stdout
    return sum(int(line.split()[0]) for line in sizes.splitlines()) / 1e3


def _kill_a_worker(processes: list[psutil.Process], rng: random.Random) -> bool:
    """A worker is a job's process, a fork server or one of its children."""
    for process in rng.sample(processes, len(processes)):
        with contextlib.suppress(psutil.Error):
            if any("forkserver" in word or "spawn_main" in word for word in process.cmdline()):
                process.kill()
                return True
    return False


@dataclass
class _Row:
    first_minute: int
    before: dict[str, Any]
    peak: float = 0.0
    killed: int = 0

    def line(self, now: dict[str, Any], disk: float) -> str:
        def gained(key: str) -> float:
            return float(now[key] - self.before.get(key, 0))

        cells = (
            f"{self.first_minute} to {self.first_minute + _ROW_MINUTES}",
            f"{self.peak:.2f}",
            f"{disk:.0f}",
            f"{gained('checks') / gained('cpu_seconds'):.2f}",
            f"{gained('edges'):.0f}",
            len(now["new"]) - len(self.before.get("new", ())),
            self.killed,
            f"{gained('client_cpu_seconds') / gained('cpu_seconds'):.1%}",
        )
        return f"| {' | '.join(map(str, cells))} |"


def main(minutes: int = 120, kills_from: int = 60, out: Path | None = None, seed: int = 1) -> None:
    out, rng = out or Path(tempfile.mkdtemp(prefix="kerasfuzz-soak-")), random.Random(seed)
    print(f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        command = ["make", "fuzz-jax", f"TIME={minutes}m", f"OUT={out}", f"ARGS=--seed {seed}"]
        run = psutil.Popen(command, stdout=2, env=os.environ | {"TMPDIR": scratch})
        started, row = time.monotonic(), _Row(0, {})
        while run.poll() is None:
            processes, minute = _processes(scratch), (time.monotonic() - started) / 60
            row.peak = max(row.peak, _gigabytes(processes))
            if 0 <= minute - kills_from < _KILLING_MINUTES and rng.random() < _KILL_CHANCE:
                row.killed += _kill_a_worker(processes, rng)
            if minutes > row.first_minute + _ROW_MINUTES <= minute:
                print(row.line(now := read_stats(out), _megabytes(out, Path(scratch))), flush=True)
                row = _Row(row.first_minute + _ROW_MINUTES, now)
            time.sleep(_SAMPLE_SECONDS)
        print(row.line(read_stats(out), _megabytes(out, Path(scratch))))
    raise typer.Exit(run.returncode)


if __name__ == "__main__":
    typer.run(main)
