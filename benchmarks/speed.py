"""Probes a CPU-second beside a plain harness, and what starting costs.

    python -m benchmarks.speed [--time 3m]

Run it on an idle machine.
"""

import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time as clock
from dataclasses import replace
from pathlib import Path

import typer

from benchmarks.campaigns import KERASFUZZ, repeated, run_bare, stats
from corpus.program import Program
from corpus.rendering import render_forward
from fuzz.cli.options import cores
from fuzz.engine import jobs, tuning
from fuzz.engine.judge import Judge
from fuzz.executor.cpu import tree_cpu_seconds
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers

LAYERS = [
    f"keras.layers.{name}"
    for name in (
        *("Dense", "Conv1D", "Conv2D", "BatchNormalization", "LayerNormalization"),
        *("MaxPooling2D", "LSTM", "MultiHeadAttention", "Embedding", "Concatenate"),
    )
]
_SECONDS = 15
_CASE = Path(__file__).parents[1] / "tests" / "cases" / "dot-size-one-axis.yaml"

# Keras as it comes: no instrumentation and no short cuts. Imports are not counted.
_PLAIN_HARNESS = f"""
import contextlib, json, sys, time
import keras, numpy as np, tensorflow
scripts, count, started = json.load(sys.stdin), 0, time.process_time()
while count < len(scripts) and time.process_time() - started < {2 * _SECONDS}:
    with contextlib.suppress(Exception):
        exec(scripts[count], {{"keras": keras, "np": np}})
    count += 1
print(count / (time.process_time() - started))
"""


def probe(workers: Workers, backend: str) -> tuple[float, list[Program]]:
    """Return the rate and the programs, which are single calls. Drawing them counts too."""
    mix, programs = replace(tuning.MIX, composed=0, trained=0), []
    workers.handshake(backend)
    started, visits = tree_cpu_seconds(), enumerate(itertools.cycle(LAYERS))
    while (spent := tree_cpu_seconds() - started) < _SECONDS:
        seed, name = next(visits)
        visit = jobs.Visit(name, backend, [backend], mix=mix)
        programs += [
            each.program for each in jobs.probe(Judge(workers), visit, jobs.Material(seed))
        ]
    return len(programs) / spent, programs


def plain_rate(backend: str, scripts: list[str]) -> float:
    random.Random(0).shuffle(scripts)  # The harness may get through only some.
    answer = run_bare(["-c", _PLAIN_HARNESS], backend, text=json.dumps(scripts))
    return float(answer.split()[-1])


def compare_probes() -> float:
    """Print a line for each backend, and return the plain harness's rate on JAX."""
    with Workers(
        Setup(traces_edges=True, preloads=True), ["torch", "tensorflow", "jax"]
    ) as workers:
        for backend in workers.backends:
            probes, cases = probe(workers, backend)
            left_out = ("symbolic", "weights") if backend == "jax" else ("weights",)
            scripts = [
                render_forward(x, workers.registry.catalog).script().without(*left_out)
                for x in cases
            ]
            plain = plain_rate(backend, [script.text for script in scripts])
            print(f"{backend}: {probes:.1f} probes, {plain:.1f} plain: {probes / plain:.2f} times")
    return plain


def time_a_campaign(time: str, plain: float) -> None:
    with tempfile.TemporaryDirectory() as out:
        options = ["--backend", "jax", "--time", time, "--out", out, *repeated("--target", LAYERS)]
        started = clock.monotonic()
        run = subprocess.Popen([*KERASFUZZ, "run", *options], stdout=subprocess.DEVNULL)
        while run.poll() is None and not Path(out, "corpus").exists():
            clock.sleep(0.1)
        print(f"The first case is stored after {clock.monotonic() - started:.0f} s.")
        run.wait()
        figures = stats(Path(out))
    rate = figures["probes"] / figures["cpu_seconds"]
    print(f"A whole campaign of {time}: {rate:.1f} probes: {rate / plain:.1f} times")
    print(f"Its seconds by activity: {figures['time']}")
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
