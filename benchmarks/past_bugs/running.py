"""The benchmark's campaign and its judging, in a scratch folder that goes when they end."""

import contextlib
import os
import signal
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from unittest import mock

from benchmarks.campaigns import run_campaign
from benchmarks.past_bugs.bugs import Bug
from benchmarks.past_bugs.judging import Judgement, judge, scripts_in
from benchmarks.past_bugs.trees import Trees
from kerasfuzz.corpus.files import cache_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Work there, since scripts write files. The cache goes there too, unless one is named."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Like Ctrl-C, so it is removed.
    chosen = cache_folder() if os.environ.get("KERASFUZZ_CACHE") else None
    with (
        tempfile.TemporaryDirectory(prefix="kerasfuzz-bench-") as folder,
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, KERASFUZZ_CACHE=str(chosen or Path(folder, "cache"))),
    ):
        yield Path(folder).resolve()


def hunt(trees: Trees, bugs: Sequence[Bug], out: Path, time: str, seed: int, *options: str) -> None:
    with trees.having(bugs) as tree:
        run_campaign(
            out,
            *("--keras", str(tree), "--backend", "jax", "--jobs", "1"),
            *("--time", time, "--seed", str(seed), *options),
        )


def judged(trees: Trees, bugs: Sequence[Bug], out: Path) -> Judgement:
    with Workers(Setup(), []) as workers:
        return judge(bugs, scripts_in(out), partial(trees.failing, workers))
