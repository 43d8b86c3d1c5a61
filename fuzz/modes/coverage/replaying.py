"""Runs a whole corpus for the code that it reaches. What the oracles say of it is ignored."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import case_files
from kerasfuzz.fuzz.engine.progress import Progress
from kerasfuzz.fuzz.executor.catalogs import fingerprint
from kerasfuzz.fuzz.executor.workers import Workers, WorkersClosed
from kerasfuzz.fuzz.modes.sources import BadCase, Skipped, Source
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.table import oracles_to_reach
from kerasfuzz.fuzz.oracles.trial import Trial

# Passes on the results, of which there will be so many, and shows how far they have come.
Track = Callable[[Iterable[Any], int], Iterable[Any]]


def corpus_files(out: Path) -> list[Path]:
    if paths := list(case_files(out / "corpus")):
        return paths
    raise InputError(f"there is no corpus in {out / 'corpus'}; `kerasfuzz run` makes one")


def _load(workers: Workers, paths: Iterable[Path]) -> tuple[dict[Path, Program], list[str]]:
    """Return the entries that this Keras can run, and a message for each of the others."""
    entries, problems = {}, []
    for path in paths:
        try:
            entries[path] = Source(path).load(workers)
        except Skipped as reason:
            problems.append(f"{path}: {reason}")
        except BadCase as error:
            problems.append(str(error))
    return entries, problems


def replay_corpus(
    workers: Workers,
    out: Path,
    paths: list[Path],
    jobs: int,
    track: Track,
    on_edges: Callable[[Path, Program, set[int]], None] = lambda *_: None,
    thorough_per_target: int = 0,
) -> tuple[dict[Path, Program], str]:
    """Run the entries and close `workers`. Return them, and a message if some did not run."""
    turns: Counter[tuple[str, bool]] = Counter()

    known = Progress.load(out, fingerprint(workers.setup)).entries

    def oracles(path: Path, program: Program) -> list[str]:
        """Saving and training reach much the same code of a target whatever the case."""
        turns[group := (program.target, bool(program.model_steps))] += 1
        # An entry may have been kept for code that only a costly oracle reaches.
        own = [way.oracle for way in known[path].ways] if path in known else []
        return [*oracles_to_reach(program, turns[group] <= thorough_per_target), *own]

    def run(path: Path, chosen: list[str]) -> tuple[Path, set[int]]:
        workers.warm_up()
        trial = Trial(workers, entries[path], workers.backends)
        try:
            judge(trial, chosen, one_kind_a_backend=False)
        except (InputError, ToolError, WorkersClosed):
            raise
        except Exception as error:  # One odd entry need not cost the other thousands.
            problems.append(f"{path}: an error in kerasfuzz itself: {error!r}")
            return path, set()
        return path, trial.runner.edges

    with ThreadPoolExecutor(jobs) as threads, workers:
        entries, problems = _load(workers, paths)
        results = threads.map(run, entries, map(oracles, entries, entries.values()))
        for path, edges in track(results, len(entries)):
            on_edges(path, entries[path], edges)
    if not problems:
        return entries, ""
    message = f"{len(problems)} of {len(paths)} entries did not run, as {problems[0][:400]}"
    if len(problems) == len(paths):
        raise ToolError(f"nothing ran: {message}")
    return entries, message
