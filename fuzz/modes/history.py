"""`kerasfuzz bisect --repo`: the commits at which repro scripts start to fail or to pass."""

import queue
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.executor.backends import checked
from kerasfuzz.fuzz.executor.clone import Checkout, Clone
from kerasfuzz.fuzz.executor.protocol import Ending, Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.bisect import Boundary, find_boundary
from kerasfuzz.triage.report import Report
from kerasfuzz.triage.repro import selected_backend

# The exit status of a repro whose backend is missing.
_NO_BACKEND = 3


@dataclass(frozen=True)
class Repro:
    text: str
    backend: str
    # What it raises while the symptom is there, if that is known.
    raises: str = ""
    # The commit of the release in which it was found, if the clone has that.
    found_at: str | None = None
    # Whether it is a user's reduced script, which may write files.
    is_confined: bool = False

    @classmethod
    def of(cls, report: Report, text: str, clone: Clone) -> Self:
        if not (backend := selected_backend(text)):
            raise InputError(f"{report.id}: its repro.py sets no KERAS_BACKEND")
        on_its_device = (each for each in report.backends if Backend(each).name == backend)
        result = report.results.get(backend := next(on_its_device, backend))
        raises = result.error.type if result and result.error else "AssertionError"
        raises = "" if report.is_death else raises
        found_at = clone.commit_of(report.environment.get("keras", ""))
        return cls(text, backend, raises, found_at, report.is_a_script)


class _Untried(Exception):
    """A search needs to know how its script ends at this commit."""


class History:
    """Searches advance together, so one import of a commit serves all that need it."""

    def __init__(self, clone: Clone, jobs: int, on_round: Callable[[int, int], None]) -> None:
        """`on_round` hears how many searches are left, and how many commits they try next."""
        self.clone, self.commits, self._jobs, self._on_round = (
            clone,
            clone.commits(),
            jobs,
            on_round,
        )
        self._order = {commit: index for index, commit in enumerate(self.commits)}
        self.endings: dict[tuple[str, str], Ending] = {}
        # By commit and backend: what importing Keras raised.
        self.broken: dict[tuple[str, str], str] = {}
        self._scratch = tempfile.TemporaryDirectory(prefix="kerasfuzz-")
        self._workers = Workers(Setup(), [])
        self._checkouts: queue.LifoQueue[Checkout] = queue.LifoQueue()
        for job in range(jobs):
            self._checkouts.put(Checkout(clone, Path(self._scratch.name, str(job))))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._workers.close()
        self._scratch.cleanup()

    def _fails(self, repro: Repro, commit: str) -> bool | None:
        if (commit, repro.backend) in self.broken:
            return None
        if not (ending := self.endings.get((repro.text, commit))):
            raise _Untried(commit)
        if ending.status in (0, _NO_BACKEND):
            return None if ending.status else False
        # Another error hides a known symptom, but in an older commit it shows that the API is new.
        is_older = self._order[commit] < self._order.get(
            repro.found_at or "", len(self.commits) - 1
        )
        return not is_older or bool(re.search(rf"\b{re.escape(repro.raises)}", ending.output))

    def is_a_regression(self, repro: Repro, boundary: Boundary) -> bool:
        """Say whether the script passed before it broke, rather than lacking its API."""
        before = self.endings.get((repro.text, boundary.before or ""))
        return boundary.to == "bad" and before is not None and before.status == 0

    def _try(self, commit: str, repros: Iterable[Repro]) -> None:
        scripts: dict[str, dict[str, bool]] = defaultdict(dict)
        for repro in repros:
            scripts[repro.backend][repro.text] = repro.is_confined
        checkout = self._checkouts.get()
        try:
            checkout.move_to(commit)
            for backend, texts in scripts.items():
                answer = self._workers.run_files(checkout.folder, texts, backend)
                if isinstance(answer, str):
                    self.broken[commit, backend] = answer
                else:
                    self.endings |= {(x, commit): y for x, y in zip(texts, answer, strict=True)}
        finally:
            self._checkouts.put(checkout)

    def boundaries(self, searches: Mapping[Repro, Sequence[str]]) -> dict[Repro, Boundary | None]:
        """Search the given commits, oldest first, for each script. None says that none failed."""
        checked(sorted({repro.backend for repro in searches}))
        found: dict[Repro, Boundary | None] = {}
        while True:
            wanted = defaultdict(list)
            for repro, commits in searches.items():
                try:
                    found[repro] = find_boundary(
                        commits, partial(self._fails, repro), repro.found_at
                    )
                except _Untried as untried:
                    wanted[untried.args[0]].append(repro)
            if not wanted:
                return found
            self._on_round(len(searches) - len(found), len(wanted))
            in_order = sorted(wanted, key=self._order.__getitem__)
            threads = ThreadPoolExecutor(self._jobs)
            try:
                list(threads.map(self._try, in_order, map(wanted.__getitem__, in_order)))
            finally:
                threads.shutdown(wait=False, cancel_futures=True)  # On Ctrl-C, do not wait.
