"""What a job costs the process that hands them all out, and so how many workers it can feed.

    python -m benchmarks.coordinator FOLDER [--minutes 4] [--workers 200]

A copy of the output folder is resumed on two real Dask workers. Another is then resumed for a
minute on many SIMULATED ones, which replay those jobs: the client and Dask are real. The corpus is
parsed beforehand, since a night parses each entry only once.
"""

import pickle
import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import typer

from benchmarks.cluster import LoopbackCluster, loopback_cluster
from benchmarks.replayed_jobs import replay
from kerasfuzz.corpus.store import SEEDS, case_files
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.engine.cluster import ClusterPool
from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.engine.jobs import Done, in_turn
from kerasfuzz.fuzz.executor.backends import installed_built_ins
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.run import SearchOptions, for_search, plan_run

_SIMULATED_SECONDS = 60


class _Watched(ClusterPool):
    """Keeps each job's result. With `replayed`, a file of such results, it runs no real job."""

    def __init__(self, address: str, workers: Workers, replayed: Path | None) -> None:
        super().__init__(address, workers, None, print)
        self.replayed = replayed
        # By the job's function: when it ended, and its result.
        self.ended: dict[str, list[tuple[float, Done]]] = defaultdict(list)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        def keep(future: Future[Done]) -> None:
            if future.cancelled() or future.exception():
                return
            end, jobs = time.monotonic(), [(args[0], future.result())]
            if args[0] is in_turn:
                jobs = [(x[0], y) for x, y in zip(args[2], future.result().result, strict=True)]
            for job, done in reversed(jobs):
                self.ended[job.__name__].append((end, done))
                end -= done.seconds

        call = (replay, self.replayed, *args) if self.replayed else (fn, *args)
        (future := super().submit(*call)).add_done_callback(keep)
        return future


def _resume(
    folder: Path, cluster: LoopbackCluster, threads: int, seconds: float, replayed: Path | None
) -> _Watched:
    out = shutil.copytree(folder, cluster.folder / "out")
    for _ in range(2):
        cluster.add_worker(threads // 2, PYTHONPATH=str(Path(__file__).parents[1]))
    with Workers(for_search(Setup()), installed_built_ins()) as workers:
        plan = plan_run(workers, SearchOptions(out, 1, seconds, float("inf"), 1), ["jax"], [])
        for entry in (*case_files(out / "corpus"), *case_files(SEEDS)):
            read_case(entry)
        pool = _Watched(cluster.address, workers, replayed)
        while pool.size < threads:
            time.sleep(0.1)
        engine, cpu_before, started = (
            Engine(plan, pool, Quiet()),
            time.process_time(),
            time.monotonic(),
        )
        engine.run()
    cpu = time.process_time() - cpu_before
    ended = [each for kind in pool.ended.values() for each in kind]
    working = sum(done.seconds for _, done in ended)
    in_time = sum(_overlap(end - started, done.seconds, seconds) for end, done in ended)
    print(
        f"| {threads} {'simulated' if replayed else 'real'} | {len(ended):,}"
        f" | {working / len(ended):.2f} s | {cpu / len(ended) * 1000:.1f} ms"
        f" | {working / cpu:.0f} | {in_time / seconds / threads:.0%} |"
    )
    return pool


def _overlap(end: float, duration: float, limit: float) -> float:
    """Return how much of a job lay before the time was up."""
    return max(min(end, limit) - (end - duration), 0)


def main(folder: Path, minutes: float = 4, workers: int = 200) -> None:
    print("| workers | jobs | a job takes | it costs the client | their ratio | workers busy |")
    print("|---|---|---|---|---|---|")
    with loopback_cluster() as cluster:
        ended = _resume(folder, cluster, 2, minutes * 60, None).ended
    with loopback_cluster() as cluster:
        results = {name: [done for _, done in kind] for name, kind in ended.items()}
        (file := cluster.folder / "results").write_bytes(pickle.dumps(results))
        _resume(folder, cluster, workers, _SIMULATED_SECONDS, file)


if __name__ == "__main__":
    typer.run(main)
