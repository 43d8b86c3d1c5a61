"""Loads and replays a whole corpus, for `coverage` and `prune`."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from corpus.errors import InputError, ToolError
from corpus.program import Program
from corpus.store import case_files
from fuzz.executor.workers import Workers
from fuzz.modes.coverage.exercising import Exercised, exercise
from fuzz.modes.sources import Skipped, Source

# Passes on the results, of which there will be so many, and shows how far they have come.
Track = Callable[[Iterable[Exercised], int], Iterable[Exercised]]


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
        except InputError as error:
            if not str(error).startswith(str(path)):
                raise  # A worker cannot start, which no other entry will change.
            problems.append(str(error))
    return entries, problems


def replay_corpus(
    workers: Workers,
    paths: list[Path],
    jobs: int,
    track: Track,
    on_edges: Callable[[Path, Program, frozenset[int]], None] | None = None,
    thorough_a_target: int = 0,
) -> tuple[dict[Path, Program], str]:
    """Run the entries and close `workers`. Return them, and a message if some did not run."""
    with ThreadPoolExecutor(jobs) as threads, workers:
        entries, problems = _load(workers, paths)
        for done in track(exercise(workers, entries, threads, thorough_a_target), len(entries)):
            if done.problem:
                problems.append(f"{done.path}: {done.problem}")
            elif on_edges:
                on_edges(done.path, entries[done.path], done.edges)
    if not problems:
        return entries, ""
    message = f"{len(problems)} of {len(paths)} entries did not run, as {problems[0][:400]}"
    if len(problems) == len(paths):
        raise ToolError(f"nothing ran: {message}")
    return entries, message
