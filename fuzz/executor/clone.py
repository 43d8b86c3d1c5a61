"""Reads a git clone of Keras. Nothing in the clone is written: not even its index."""

import importlib.util
import os
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.fuzz.executor.releases import OLDEST


@dataclass(frozen=True)
class Clone:
    path: Path

    def git(self, *words: str, **variables: str) -> str:
        try:
            done = subprocess.run(
                ["git", "-C", str(self.path), "-c", "core.sparseCheckout=false", *words],
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                env=os.environ | variables,
                check=False,
            )
        except OSError as error:
            raise ToolError(f"cannot run git: {error.strerror}") from None
        if done.returncode:
            raise InputError(f"--repo {self.path}: {done.stderr.strip().removeprefix('fatal: ')}")
        return done.stdout

    def _changing_the_source(self, *revisions: str) -> list[str]:
        paths = (":/keras", ":(top,exclude)*_test.py")
        return self.git("rev-list", "--first-parent", "--reverse", *revisions, "--", *paths).split()

    @cache  # noqa: B019  (a clone is only a path)
    def commit_of(self, release: str) -> str | None:
        """A release is tagged on a branch of its own, so return where that left the main line."""
        if not self.git("tag", "--list", tag := f"v{release}"):
            return None
        later = self.git("rev-list", "--first-parent", "--reverse", f"{tag}..HEAD").split()
        return self._changing_the_source("-1", f"{later[0]}~1" if later else "HEAD")[0]

    def commits(self) -> list[str]:
        """Return the main line's commits that change the package, from the oldest supported on."""
        if not (commits := self._changing_the_source("HEAD")):
            raise InputError(f"--repo {self.path}: no commit there has a folder keras/")
        oldest = self.commit_of(str(OLDEST))
        return commits[commits.index(oldest) :] if oldest else commits

    def described(self, commit: str) -> str:
        return self.git("log", "-1", "--format=%h %as %s", commit).strip()


class Checkout:
    """A `keras` package in a folder of our own, which moves from commit to commit."""

    def __init__(self, clone: Clone, folder: Path) -> None:
        self.clone, self.folder, self._commit = clone, folder, ""
        (folder / "keras").mkdir(parents=True)

    def move_to(self, commit: str) -> None:
        """Only the files that differ are written, so the others keep their bytecode."""
        tree, package = f"{commit}:keras", self.folder / "keras"
        if self._commit:
            changed = self.clone.git("diff-tree", "-r", "-z", "--name-only", self._commit, tree)
            # Python would trust stale bytecode for a file of the same size and second.
            for file in filter(None, changed.split("\0")):
                Path(importlib.util.cache_from_source(str(package / file))).unlink(missing_ok=True)
        own = {"GIT_INDEX_FILE": str(self.folder / "index"), "GIT_WORK_TREE": str(package)}
        repository = self.clone.git("rev-parse", "--absolute-git-dir").strip()
        self.clone.git("read-tree", "--reset", "-u", tree, GIT_DIR=repository, **own)
        self._commit = tree
