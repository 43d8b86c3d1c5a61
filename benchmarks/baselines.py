"""Recall of a campaign and of a plain Hypothesis harness, at equal CPU time.

    python -m benchmarks.baselines [--time 4m] [--seeds 3] [--out FOLDER]

Hypothesis covers ten of the APIs, and gets ten APIs' share of a guided campaign's CPU time,
on top of what it takes to import Keras.
"""

import json
import statistics
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import typer

from benchmarks.campaigns import run_bare, stats
from benchmarks.known_bugs import Bug, known_bugs
from benchmarks.recall import GUIDES, KERAS, hunt, score
from corpus.calls import Call
from corpus.data import with_data
from corpus.formats import to_data
from corpus.values import Tensor
from fuzz.executor.protocol import Setup
from fuzz.executor.resources import default_jobs
from fuzz.executor.workers import Workers
from triage.report import ErrorRecord, Report, Result

_HARNESS = Path(__file__).with_name("hypothesis_harness.py")


def _as_report(failure: dict[str, Any], backend: str, workers: Workers) -> Report:
    """Put a failure of the harness in the form that the same judge reads."""

    def value(item: Any) -> Any:
        if not isinstance(item, dict):
            return item
        data = np.array(item["array"], item["dtype"])
        return with_data(Tensor(data.shape, item["dtype"]), data)

    arguments = {name: value(item) for name, item in failure["arguments"].items()}
    case = Call.of(workers.registry[failure["api"]].api, arguments).alone()
    raised, _, message = failure["error"].partition(": ")
    kind, _, symptom = (message if raised == "AssertionError" else "backend-error").partition(": ")
    error = ErrorRecord(type=raised, message=message, traceback="")
    return Report(
        id="",
        title="",
        symptom=symptom or "error",
        kind=kind,
        target=case.target,
        targets=[case.target],
        backends=[backend],
        validity="valid",
        case=to_data(case),
        original={},
        results={backend: Result(error=error)},
        signatures=[],
        environment={},
    )


def with_hypothesis(bugs: Sequence[Bug], seed: int, cpu_seconds: float) -> set[str]:
    def failures(backend: str) -> list[Report]:
        lines = run_bare([str(_HARNESS), str(seed), str(cpu_seconds / len(GUIDES))], backend, KERAS)
        return [_as_report(json.loads(line), backend, workers) for line in lines.splitlines()]

    with Workers(Setup(KERAS), GUIDES) as workers, ThreadPoolExecutor(default_jobs()) as threads:
        reports = [report for each in threads.map(failures, GUIDES) for report in each]
        catalog = workers.registry.catalog
    return {bug.id for bug in bugs if any(bug.is_shown_by(each, catalog) for each in reports)}


def _spread(found: list[set[str]], among: Sequence[Bug]) -> str:
    counts = [sum(bug.id in each for bug in among) for each in found]
    return f"{statistics.median(counts):g} ({min(counts)} to {max(counts)}) of {len(among)}"


def main(time: str = "4m", seeds: int = 3, out: Path | None = None) -> None:
    out, bugs = out or Path(tempfile.mkdtemp(prefix="kerasfuzz-baselines-")), known_bugs()
    # Read from its text, since importing the harness would import Keras.
    shared = [bug for bug in bugs if f'"{bug.api}"' in _HARNESS.read_text()]
    share = len({bug.api for bug in shared}) / len({bug.api for bug in bugs})
    found: dict[str, list[set[str]]] = {"guided": [], "hypothesis": []}
    for seed in range(1, seeds + 1):
        hunt(out / f"guided-{seed}", bugs, time, seed)
        found["guided"].append(set(score(out / f"guided-{seed}", bugs)))
        cpu_seconds = share * stats(out / f"guided-{seed}")["cpu_seconds"]
        found["hypothesis"].append(with_hypothesis(shared, seed, cpu_seconds))
    for arm, each in found.items():
        print(f"{arm}, with any seed: {', '.join(sorted(set().union(*each)))}\n")
    print("| median (range) | all APIs | the ten APIs |\n|---|---|---|")
    for arm, each in found.items():
        whole = "" if arm == "hypothesis" else _spread(each, bugs)
        print(f"| {arm} | {whole} | {_spread(each, shared)} |")


if __name__ == "__main__":
    typer.run(main)
