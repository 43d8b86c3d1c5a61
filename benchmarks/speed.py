"""Probes a CPU-second beside a plain harness, and what starting costs. Run it on an idle machine.

python -m benchmarks.speed [--time 3m]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time as clock
from pathlib import Path

import psutil
import typer

from benchmarks.campaigns import KERASFUZZ, repeated, stats
from corpus.script import render
from fuzz.cli.options import cores
from fuzz.lab.lab import Lab
from fuzz.protocol import Candidate, Explore, Explored, Setup

LAYERS = [
    f"keras.layers.{name}"
    for name in (
        *("Dense", "Conv1D", "Conv2D", "BatchNormalization", "LayerNormalization"),
        *("MaxPooling2D", "LSTM", "MultiHeadAttention", "Embedding", "Concatenate"),
    )
]
_SECONDS = 10
_CASE = Path(__file__).parents[1] / "tests" / "cases" / "dot-size-one-axis.yaml"

# Keras as it comes: no instrumentation and no short cuts. Imports are not counted.
_PLAIN_HARNESS = f"""
import contextlib, json, sys, time
import keras, numpy as np, tensorflow
scripts, count, started = json.load(sys.stdin), 0, time.process_time()
while count < len(scripts) and time.process_time() - started < {_SECONDS}:
    with contextlib.suppress(Exception):
        exec(scripts[count], {{"keras": keras, "np": np}})
    count += 1
print(count / (time.process_time() - started))
"""


def probe_rate(lab: Lab, backend: str) -> float:
    """A probe that crashes its worker takes the count along, and then the next seed is tried."""
    requests = (Explore(dict.fromkeys(LAYERS, 1.0), [], seed, _SECONDS) for seed in range(5))
    endings = (list(lab.explore(request, backend))[-1] for request in requests)
    done = next(each for each in endings if isinstance(each, Explored))
    return sum(done.counts.values()) / done.cpu_seconds


def plain_rate(backend: str, scripts: list[str]) -> float:
    answer = subprocess.run(
        [sys.executable, "-c", _PLAIN_HARNESS],
        input=json.dumps(scripts),
        env=os.environ | {"KERAS_BACKEND": backend},
        capture_output=True,
        text=True,
        check=True,
    )
    return float(answer.stdout.split()[-1])


def compare_probes() -> float:
    """Print a line for each backend, and return the plain harness's rate on JAX."""
    with Lab(Setup(traces_edges=True, preloads=True), ["torch", "tensorflow", "jax"]) as lab:
        # Without guidance, every probed case comes back.
        request = Explore(dict.fromkeys(LAYERS, 1.0), [], seed=0, seconds=_SECONDS, guided=False)
        cases = [x.case for x in lab.explore(request, "torch") if isinstance(x, Candidate)]
        scripts = [render(case, lab.registry[case.target].api) for case in cases]
        for backend in lab.backends:
            left_out = ("symbolic", "weights") if backend == "jax" else ("weights",)
            plain = plain_rate(backend, [script.without(*left_out).text for script in scripts])
            probes = probe_rate(lab, backend)
            print(f"{backend}: {probes:.1f} probes, {plain:.1f} plain: {probes / plain:.2f} times")
    return plain


def time_a_campaign(time: str, plain: float) -> None:
    with tempfile.TemporaryDirectory() as out:
        options = ["--backend", "jax", "--time", time, "--out", out, *repeated("--target", LAYERS)]
        started = clock.monotonic()
        run = psutil.Popen([*KERASFUZZ, "run", *options], stdout=subprocess.DEVNULL)
        while run.poll() is None and not Path(out, "corpus").exists():
            clock.sleep(0.1)
        print(f"The first slice is back after {clock.monotonic() - started:.0f} s.")
        run.wait()
        figures = stats(Path(out))
    rate = figures["probes"] / figures["cpu_seconds"]
    print(f"A whole campaign of {time}: {rate:.1f} probes: {rate / plain:.1f} times")
    print(f"The cores were {figures['cpu_seconds'] / figures['seconds'] / cores():.0%} busy.")


def wall_seconds(command: list[str]) -> float:
    def once() -> float:
        started = clock.monotonic()
        environment = os.environ | {"KERAS_BACKEND": "torch"}
        subprocess.run(command, env=environment, capture_output=True, check=True)
        return clock.monotonic() - started

    return statistics.median(once() for _ in range(3))


def main(time: str = "3m") -> None:
    print("Cases a CPU-second, on ten common layers")
    time_a_campaign(time, compare_probes())
    bare = wall_seconds([sys.executable, "-c", "import keras"])
    replay = wall_seconds([*KERASFUZZ, "replay", str(_CASE), "--backend", "torch"])
    print(f"A replay takes {replay:.1f} s, `import keras` {bare:.1f} s: {replay / bare:.2f} times")


if __name__ == "__main__":
    typer.run(main)
