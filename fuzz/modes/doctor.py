"""`kerasfuzz doctor`: whether each backend really runs a case, and what else is missing."""

import importlib.util
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeAlias

from kerasfuzz.corpus.backends import BUILT_IN, Backend
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.executor.backends import checked, is_installed
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.tracers import ATHERIS, available_tracer
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.trial import Trial

# A name; "ok", "BROKEN" or "missing"; and a version, a cause or what to install.
Row: TypeAlias = tuple[str, str, str]


def _examine(workers: Workers, backend: Backend) -> Row:
    if (name := str(backend)) not in workers.backends:
        return name, "missing", backend.install_command
    try:
        versions = workers.handshake(name).versions
        dense = workers.registry.catalog["keras.layers.Dense"]
        program = Call.of(dense, {"units": 2, "inputs": Tensor((2, 3))}).alone()
        if error := Trial(workers, program, [name]).plain(name).error:
            return name, "BROKEN", error.headline
    except ToolError as failure:
        return name, "BROKEN", str(failure)
    return name, "ok", f"{versions[backend.package]}, with Keras {versions['keras']}"


def examine_backends(setup: Setup, names: Iterable[str], jobs: int) -> list[Row]:
    named = list(map(Backend, checked(names) or BUILT_IN))
    installed = [str(each) for each in named if is_installed(each)]
    with ThreadPoolExecutor(jobs) as threads, Workers(setup, installed) as workers:
        return list(threads.map(partial(_examine, workers), named))


def extras() -> Iterator[Row]:
    if tracer := available_tracer():
        yield "tracer", "ok", f"{tracer}, for run, check, diff and prune"
    else:
        yield "tracer", "missing", f"pip install {ATHERIS}==3.0.0, or use Python 3.12 or later"
    if importlib.util.find_spec("distributed"):
        yield "distributed", "ok", "for --cluster"
    else:
        yield "distributed", "missing", "for --cluster: pip install distributed"
