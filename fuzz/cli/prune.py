"""`kerasfuzz prune`."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from corpus.errors import InputError, ToolError
from corpus.files import write_whole
from corpus.store import case_files
from corpus.yaml_form import case_text
from fuzz.cli import options
from fuzz.cli.terminal import say, warn
from fuzz.cli.whole_corpus import corpus_files, replay_corpus
from fuzz.engine.output import exclusively
from fuzz.executor.backends import chosen_or_installed, require_atheris
from fuzz.executor.workers import Workers
from fuzz.modes.coverage.pruning import Cover, readable_names


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise ToolError(f"cannot delete {path}: {error.strerror}") from error


def prune(
    to: Annotated[
        Path | None,
        Option(
            metavar="FOLDER", help="Write the kept entries here, and leave the corpus as it is."
        ),
    ] = None,
    backend: options.Backends = None,
    jobs: options.Jobs = None,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Cut the corpus down to small entries that together reach all of its edges."""
    if to and (to.is_file() or any(case_files(to))):
        raise InputError(f"--to {to}: expected a folder that holds no cases yet")
    backends, paths, cover = chosen_or_installed(backend or ()), corpus_files(out), Cover()
    require_atheris()
    setup = replace(options.setup_for(keras, imports), traces_edges=True, preloads=True)
    with exclusively(out):
        entries, problem = replay_corpus(Workers(setup, backends), paths, jobs, cover.add)
        kept = cover.choose()
        if not kept:
            raise ToolError("nothing was pruned: no entry reached any of Keras's code")
        if problem and not to:
            raise ToolError(f"nothing was deleted: {problem}")
        if problem:
            warn(problem)
        if to:
            for name, case in readable_names(entries[path] for path in kept).items():
                write_whole(to / name, case_text(case), durable=False)
        else:
            _delete(set(paths) - set(kept))
    say(
        f"Kept {len(kept)} of {len(paths)} entries, in {to or out / 'corpus'}."
        f" They reach all {cover.edge_count} edges.",
        "bold",
    )
