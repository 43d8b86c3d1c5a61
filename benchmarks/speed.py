"""Checks a CPU-second beside an earlier kerasfuzz, on the targets and oracles that both have.

    python -m benchmarks.speed CHECKOUT [--time 6m] [--seed 1] [--out FOLDER]

CHECKOUT holds commit a5b2e77. The two campaigns run side by side, a core each, from no seeds.
Run it on an idle machine.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import typer

from benchmarks.campaigns import KERASFUZZ, repeated, stats

_TARGETS = [f"keras.{each}.*" for each in ("layers", "losses", "metrics", "activations", "ops")]
# The costly oracles of a5b2e77. The cheap ones that it lacks stay on.
_SHARED = (
    *("gradients", "config", "saved_model", "functional_model"),
    *("graph", "jit", "batch_size", "training"),
)
_WITH_SHARED_ORACLES = (
    "from fuzz.engine import tuning; "
    f"tuning.ORACLE_CHANCES = {{name: tuning.ORACLE_CHANCES[name] for name in {_SHARED}}}; "
    f"{KERASFUZZ[-1]}"
)


def start(tree: Path, code: str, out: Path, time: str, seed: int) -> subprocess.Popen[bytes]:
    options = ["--backend", "jax", "--jobs", "1", "--no-seeds", *repeated("--target", _TARGETS)]
    options += ["--time", time, "--seed", str(seed), "--out", str(out.resolve())]
    return subprocess.Popen(
        [sys.executable, "-c", code, "run", *options],
        cwd=tree,
        env=os.environ | {"PYTHONPATH": str(tree.resolve())},
        stdout=subprocess.DEVNULL,
    )


def main(checkout: Path, time: str = "6m", seed: int = 1, out: Path | None = None) -> None:
    out = out or Path(tempfile.mkdtemp(prefix="kerasfuzz-speed-"))
    sides = {
        "earlier": (checkout, KERASFUZZ[-1]),
        "this": (Path(__file__).parents[1], _WITH_SHARED_ORACLES),
    }
    for run in [start(*side, out / name, time, seed) for name, side in sides.items()]:
        if run.wait():
            raise SystemExit(f"a campaign ended with the status {run.returncode}")
    print("| kerasfuzz | CPU seconds | checks | a CPU-second | findings |")
    for name in sides:
        figures = stats(out / name)
        cpu, checks = figures["cpu_seconds"], figures["checks"]
        print(f"| {name} | {cpu:.0f} | {checks} | {checks / cpu:.2f} | {len(figures['new'])} |")


if __name__ == "__main__":
    typer.run(main)
