"""Loads and replays a whole corpus, for `coverage` and `prune`."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rich.progress import track

from corpus.errors import InputError, ToolError
from corpus.store import case_files
from corpus.values import Case
from fuzz.cli import options
from fuzz.cli.cases import Skipped, Source
from fuzz.cli.terminal import console, one_line, say
from fuzz.executor.workers import Workers
from fuzz.modes.coverage.exercising import exercise


def corpus_files(out: Path) -> list[Path]:
    if paths := list(case_files(out / "corpus")):
        return paths
    raise InputError(f"there is no corpus in {out / 'corpus'}; `kerasfuzz run` makes one")


def _load(workers: Workers, paths: Iterable[Path]) -> tuple[dict[Path, Case], list[str]]:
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
    jobs: int | None,
    on_edges: Callable[[Path, Case, frozenset[int]], None] | None = None,
    thorough_a_target: int = 0,
) -> tuple[dict[Path, Case], str]:
    """Run the entries and close `workers`. Return them, and a message if some did not run."""
    say(f"Replaying {len(paths)} entries on {', '.join(workers.backends)}.")
    with ThreadPoolExecutor(jobs or options.cores()) as threads, workers:
        entries, problems = _load(workers, paths)
        for done in track(
            exercise(workers, entries, threads, thorough_a_target),
            description="",
            total=len(entries),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        ):
            if done.problem:
                problems.append(f"{done.path}: {done.problem}")
            elif on_edges:
                on_edges(done.path, entries[done.path], done.edges)
    if not problems:
        return entries, ""
    message = (
        f"{len(problems)} of {len(paths)} entries did not run, as {one_line(problems[0], 400)}"
    )
    if len(problems) == len(paths):
        raise ToolError(f"nothing ran: {message}")
    return entries, message
