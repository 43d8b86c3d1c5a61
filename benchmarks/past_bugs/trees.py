"""Copies of Keras with some fixes undone, and the scripts that fail on them."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from benchmarks.past_bugs.bugs import BASE, Bug, fixed_at, patch
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.fuzz.executor.clone import Checkout, Clone
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.triage.repro import selected_backend


def _by_backend(scripts: Collection[Path]) -> dict[str, dict[Path, str]]:
    texts: dict[str, dict[Path, str]] = defaultdict(dict)
    for script in scripts:
        if not (backend := selected_backend(text := script.read_text("utf-8"))):
            raise InputError(f"{script}: it sets no KERAS_BACKEND")
        texts[backend][script] = text
    return texts


def _failing_on(tree: Path, workers: Workers, scripts: Collection[Path]) -> Iterator[Path]:
    for backend, texts in _by_backend(scripts).items():
        distinct = dict.fromkeys(texts.values(), False)
        if isinstance(endings := workers.run_files(tree, distinct, backend), str):
            raise ToolError(f"cannot run scripts on {backend}: {endings}")
        failed = {text for text, ending in zip(distinct, endings, strict=True) if ending.status}
        yield from (script for script, text in texts.items() if text in failed)


class Trees:
    def __init__(self, clone: Clone, scratch: Path) -> None:
        self.clone, self._scratch = clone, scratch
        self._base = scratch / "base"
        Checkout(clone, self._base).move_to(BASE)

    def _undo(self, bug: Bug, tree: Path) -> None:
        done = subprocess.run(
            ["git", "apply", "--reverse", "-"],
            input=patch(self.clone, bug),
            cwd=tree,
            # Inside some other repository, git would pass over the patch in silence.
            env=os.environ | {"GIT_CEILING_DIRECTORIES": str(tree.parent)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            raise ToolError(f"cannot undo {bug.fix} on {BASE}: {done.stderr.strip()}")

    @contextlib.contextmanager
    def having(self, bugs: Collection[Bug]) -> Iterator[Path]:
        """Yield a folder for `--keras`, which lasts as long as the context."""
        if not bugs:  # The bytecode that is left here serves all later copies.
            yield self._base
            return
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            tree = Path(folder)
            # git and Python replace a file rather than write into it, so links are safe.
            shutil.copytree(self._base / "keras", tree / "keras", copy_function=os.link)
            for bug in sorted(bugs, key=partial(fixed_at, self.clone), reverse=True):
                self._undo(bug, tree)
            yield tree

    def failing(
        self, workers: Workers, bugs: Collection[Bug], scripts: Collection[Path]
    ) -> set[Path]:
        with self.having(bugs) as tree:
            return set(_failing_on(tree, workers, scripts))
