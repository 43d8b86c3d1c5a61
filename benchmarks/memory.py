"""The memory of a whole `run --backend jax`, and whether it stays flat.

    python -m benchmarks.memory [--minutes 60] [--out FOLDER]

Memory is the sum of the processes' proportional set sizes, which counts a shared page once.
"""

import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
import typer

from benchmarks.campaigns import KERASFUZZ

_SAMPLE_SECONDS = 10


def gigabytes(root: psutil.Process) -> float:
    total = 0
    for process in (root, *root.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e9


def main(minutes: int = 60, out: Path | None = None) -> None:
    out = out or Path(tempfile.mkdtemp(prefix="kerasfuzz-memory-"))
    command = [*KERASFUZZ, "run", "--backend", "jax", "--time", f"{minutes}m", "--out", str(out)]
    run, started, samples = psutil.Popen(command, stdout=sys.stderr), time.monotonic(), {}
    while run.poll() is None:
        samples[(time.monotonic() - started) / 60] = gigabytes(run)
        time.sleep(_SAMPLE_SECONDS)
    print(f"Peak: {max(samples.values()):.2f} GB")
    for first in range(0, minutes, 10):
        mean = statistics.mean(size for at, size in samples.items() if first <= at < first + 10)
        print(f"Minutes {first} to {first + 10}: {mean:.2f} GB")


if __name__ == "__main__":
    typer.run(main)
