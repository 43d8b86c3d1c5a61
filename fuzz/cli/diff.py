"""`kerasfuzz diff`."""

import random
import shutil
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Annotated

from typer import Exit, Option

from corpus.encoding import digest
from corpus.errors import ToolError
from corpus.files import write_whole
from corpus.yaml_form import case_text
from fuzz.cli import options
from fuzz.cli.terminal import counted, one_line, say, warn
from fuzz.engine.output import exclusively
from fuzz.executor.backends import chosen_or_installed, require_atheris
from fuzz.executor.catalogs import keras_folder
from fuzz.executor.workers import Workers
from fuzz.modes.diff.aim import Aim
from fuzz.modes.diff.changes import Change, changes_between, modules_of
from fuzz.modes.diff.deltas import CATEGORIES
from fuzz.modes.diff.lines import FileLines
from fuzz.modes.diff.listing import Entry
from fuzz.modes.diff.search import Search
from fuzz.modes.diff.settling import Settled
from fuzz.modes.diff.sides import Labs
from triage.rendering import printable

# With more changed files than this, their lines are only written to a file.
_LISTED_FILES = 8
_LISTED_TARGETS = 5
_PROGRESS_SECONDS = 30


def _headline(settled: Settled) -> str:
    return f"{settled.delta.case.target}: {settled.delta.kind}, on {', '.join(settled.backends)}"


def _details(settled: Settled) -> list[str]:
    lines = [f"base: {one_line(settled.delta.base)}", f"head: {one_line(settled.delta.head)}"]
    return lines + ["Minimizing ran out of time."] * (not settled.is_fixed_point)


def _path(folder: Path, settled: Settled) -> Path:
    case, category = settled.delta.case, settled.delta.category
    name = f"{case.target.removeprefix('keras.')}-{digest(case)[:6]}.yaml"
    return folder / category.replace(" ", "-") / name


def _save(folder: Path, settled: Settled) -> None:
    comments = [f"{settled.delta.category}: {_headline(settled)}", *_details(settled)]
    text = "".join(f"# {printable(line)}\n" for line in comments) + case_text(settled.delta.case)
    write_whole(_path(folder, settled), text)
    say(f"found {comments[0]}")


def _say_entries(entries: list[Entry], folder: Path) -> None:
    for category in CATEGORIES:
        chosen = [entry for entry in entries if entry.settled.delta.category == category]
        style = "bold" if not chosen or category == "fixed" else "bold red"
        say(f"{category.capitalize()}: {len(chosen)}", style)
        for entry in chosen:
            say(f"  {_headline(entry.settled)}")
            lines = [*_details(entry.settled), f"case: {_path(folder, entry.settled)}"]
            if others := sorted(entry.targets - {entry.settled.delta.case.target}):
                more = f" and {len(others) - _LISTED_TARGETS} more" * (
                    len(others) > _LISTED_TARGETS
                )
                lines.append(f"also: {', '.join(others[:_LISTED_TARGETS])}{more}")
            for line in lines:
                say(f"    {line}")


def _file_line(file: str, lines: FileLines) -> str:
    groups = {"reached": lines.reached, "missed": lines.missed, "run at import": lines.at_import}
    parts = (f"{name} {', '.join(map(str, sorted(x)))}" for name, x in groups.items() if x)
    return f"{file}: {'; '.join(parts)}"


def _say_lines(files: dict[str, FileLines], folder: Path) -> None:
    if not files:
        return
    reached = sum(len(lines.reached) for lines in files.values())
    total = reached + sum(len(lines.missed) for lines in files.values())
    rows, path = [_file_line(*each) for each in files.items()], folder / "lines.txt"
    write_whole(path, "".join(f"{row}\n" for row in rows))
    say(f"Reached {reached} of {counted(total, 'changed line')} in functions:", "bold")
    for row in rows if len(rows) <= _LISTED_FILES else [f"file by file in {path}"]:
        say(f"  {row}")


def _say_changes(changes: list[Change]) -> None:
    if changes:
        functions = counted(sum(change.is_function for change in changes), "function")
        say(f"Changed: {functions}, in {counted(len({c.file for c in changes}), 'file')}.")
    else:
        say("No code differs in keras/src, so every target gets an equal share.")


def _selected(labs: Labs, globs: list[str] | None, threads: ThreadPoolExecutor) -> list[list[str]]:
    """Start both sides, and return the targets of each. The base may have none of the head's."""
    sides = (labs.base, labs.head)
    base, head = threads.map(
        lambda workers: workers.handshake(workers.backends[0]) and workers.registry, sides
    )
    chosen = head.select(globs or ())
    return [[name for name in base.select() if not globs or name in chosen], chosen]


def _wait_for(tasks: list[Future[None]], search: Search) -> None:
    while True:
        done, running = wait(tasks, _PROGRESS_SECONDS, FIRST_EXCEPTION)
        for task in done:
            task.result()
        if not running:
            return
        left = max(search.deadline - monotonic(), 0)
        say(f"{left:.0f} s left | {search.compared.total()} compared", "dim")


def _conclude(search: Search, changes: list[Change], folder: Path) -> None:
    compared = counted(search.compared.total(), "case")
    say(f"\nCompared {compared} of {counted(len(search.compared), 'target')}.")
    _say_entries(search.listing.entries, folder)
    _say_lines(search.lines.by_file(changes), folder)
    if search.slips:
        write_whole(folder / "errors.log", "".join(search.slips))
        lost = counted(len(search.slips), "case")
        warn(f"errors in kerasfuzz itself cost {lost}; see {folder / 'errors.log'}")


def diff(
    base: Annotated[str, Option(metavar="VERSION|PATH", help="The Keras before the change.")],
    head: Annotated[str, Option(metavar="VERSION|PATH", help="The Keras after it.")],
    time: options.Time = "5m",
    backend: options.Backends = None,
    target: Annotated[
        list[str] | None,
        Option(
            metavar="GLOB", help="Such as 'keras.layers.Conv*'. Default: what reaches a change."
        ),
    ] = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    out: options.Out = options.DEFAULT_OUT,
    imports: options.Imports = None,
) -> None:
    """Run the same cases on two versions of Keras, and list what is new and what is fixed."""
    seconds, backends = options.seconds(time), chosen_or_installed(backend or ())
    require_atheris()
    setups = options.setup_for(base, imports, "--base"), options.setup_for(head, imports, "--head")
    deadline, folder, jobs = monotonic() + seconds, out / "diff", jobs or options.cores()
    seed = random.randrange(10**6) if seed is None else seed
    say(f"Comparing {head} with {base} for {time}, on {', '.join(backends)} (seed {seed}).")
    changes = changes_between(*map(keras_folder, setups))
    _say_changes(changes)
    # The base needs no edges, but tracing must not be what differs between the two.
    traced = (
        replace(each, traces_edges=True, traced_modules=modules_of(changes), preloads=True)
        for each in setups
    )
    labs, was_interrupted = Labs(*(Workers(each, backends) for each in traced)), False
    with exclusively(out):
        with ThreadPoolExecutor(jobs) as threads, labs.base, labs.head:
            in_base, in_head = _selected(labs, target, threads)
            shutil.rmtree(folder, ignore_errors=True)
            aim = Aim(changes, [labs.head.registry[name].api for name in in_head], backends)
            search = Search(labs, aim, deadline, lambda settled: _save(folder, settled))
            try:
                tasks = [threads.submit(search.compare_removals, in_base, seed)]
                tasks += [threads.submit(search.work, seed + job) for job in range(jobs)]
                _wait_for(tasks, search)
            except KeyboardInterrupt:
                was_interrupted = True
        _conclude(search, changes, folder)
    if was_interrupted:
        raise Exit(130)
    if not search.compared:
        raise ToolError("nothing ran: no case could be compared")
    raise Exit(int(any(entry.settled.delta.is_new for entry in search.listing.entries)))
