"""Probes a CPU-second beside a plain harness, and what a replay costs beside importing Keras.

    python -m benchmarks.probes

Run it on an idle machine.
"""

import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import time as clock
from dataclasses import replace
from pathlib import Path

import typer

from benchmarks.campaigns import KERASFUZZ, run_bare
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import render_forward
from kerasfuzz.fuzz.engine import jobs, tuning
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor.cpu import tree_cpu_seconds
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers

LAYERS = [
    f"keras.layers.{name}"
    for name in (
        *("Dense", "Conv1D", "Conv2D", "BatchNormalization", "LayerNormalization"),
        *("MaxPooling2D", "LSTM", "MultiHeadAttention", "Embedding", "Concatenate"),
    )
]
_SECONDS = 8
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


def probe(workers: Workers, backend: str) -> tuple[list[Program], float, float]:
    """Return single calls, the CPU seconds of drawing and probing them, and those of the worker."""
    mix, programs = replace(tuning.MIX, composed=0, trained=0), []
    workers.handshake(backend)
    own = clock.process_time()
    started, visits = tree_cpu_seconds(), enumerate(itertools.cycle(LAYERS))
    while (spent := tree_cpu_seconds() - started) < _SECONDS:
        seed, name = next(visits)
        visit = jobs.Visit(name, backend, [backend], mix=mix)
        programs += [
            each.program for each in jobs.probe(Judge(workers), visit, jobs.Material(seed))
        ]
    return programs, spent, spent - (clock.process_time() - own)


def plain_rate(backend: str, scripts: list[str]) -> float:
    random.Random(0).shuffle(scripts)  # The harness may get through only some.
    answer = run_bare(["-c", _PLAIN_HARNESS], backend, text=json.dumps(scripts))
    return float(answer.split()[-1])


def compare_probes(workers: Workers, backend: str) -> None:
    programs, seconds, in_the_worker = probe(workers, backend)
    left_out = ("symbolic", "weights") if backend == "jax" else ("weights",)
    scripts = (render_forward(each, workers.registry.catalog).script() for each in programs)
    plain = plain_rate(backend, [script.without(*left_out).text for script in scripts])
    rates = [len(programs) / each for each in (seconds, in_the_worker)]
    cells = (f"{rate:.0f} ({rate / plain:.2f} times)" for rate in rates)
    print(f"| {backend} | {plain:.1f} | {' | '.join(cells)} |", flush=True)


def wall_seconds(command: list[str]) -> float:
    def once() -> float:
        started = clock.monotonic()
        environment = os.environ | {"KERAS_BACKEND": "torch"}
        subprocess.run(command, env=environment, capture_output=True, check=True)
        return clock.monotonic() - started

    return statistics.median(once() for _ in range(3))


def main() -> None:
    print("| backend | plain harness | probes, with drawing | the worker alone |")
    backends = ["torch", "tensorflow", "jax"]
    with Workers(Setup(traces_edges=True, preloads=True), backends) as workers:
        for backend in backends:
            compare_probes(workers, backend)
    bare = wall_seconds([sys.executable, "-c", "import keras"])
    replay = wall_seconds([*KERASFUZZ, "replay", str(_CASE), "--backend", "torch"])
    print(f"A replay takes {replay:.1f} s, `import keras` {bare:.1f} s: {replay / bare:.2f} times")


if __name__ == "__main__":
    typer.run(main)
