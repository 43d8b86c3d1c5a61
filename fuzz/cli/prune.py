"""`kerasfuzz prune`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.store import case_files
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import say, warn, with_progress_bar
from kerasfuzz.fuzz.executor.backends import chosen_or_installed
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.executor.tracers import require_tracer
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.coverage.pruning import prune_corpus
from kerasfuzz.fuzz.modes.run import for_search


def prune(
    to: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Write the kept entries here, and leave the corpus alone."),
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
    require_tracer()
    setup = for_search(options.setup_for(keras, imports))
    workers = Workers(setup, chosen_or_installed(backend or ()))
    jobs = jobs or default_jobs(workers.backends)
    line, problem = prune_corpus(out, to, workers, jobs, with_progress_bar)
    if problem:
        warn(problem)
    say(line, "bold")
