"""Where a script is tried: a warm interpreter for each backend and release."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.fuzz.executor.attempts import Attempt, Result, Way
from kerasfuzz.fuzz.executor.backends import may_fork
from kerasfuzz.fuzz.executor.children import Child, ChildDied, ServerDied
from kerasfuzz.fuzz.executor.protocol import Refusal
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.executor.tape import Ending
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.scripts.script import UserScript

# A try may take this many times as long as the script has, and is never given less than this.
_TIMEOUT_FACTOR, _LEAST_SECONDS = 3, 30.0
# A user's script is no tiny case.
_ANY_GROWTH = 1 << 60


@dataclass(frozen=True)
class Side:
    backend: str
    # As `--keras` takes it; None for the installed one.
    keras: str | None
    way: Way = "plain"


class Bench:
    """A side runs one try at a time."""

    def __init__(self, workers: Workers, script: UserScript) -> None:
        self.workers, self.script, self.arguments = workers, script, script.arguments
        # How long the script is known to take.
        self.seconds = 0.0
        self._children: dict[tuple[str, str | None], Child] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.refresh()

    def refresh(self) -> None:
        """Forget what earlier tries have imported."""
        while self._children:
            self._children.popitem()[1].retire()

    def run(self, source: str, side: Side, seed: int = 0, seconds: float = 0) -> Result:
        script, key = self.script, (side.backend, side.keras)
        seconds = seconds or max(_TIMEOUT_FACTOR * self.seconds, _LEAST_SECONDS)
        home = Path(os.environ.get("KERAS_HOME") or Path.home() / ".keras").absolute()
        places = script.path.resolve().with_suffix(".py"), script.folder, home
        attempt = Attempt(source, *places, self.arguments, seed, seconds, side.way)
        child = self._children.pop(key, None) or self.workers.for_attempts(*key)
        try:
            answer: Result | Refusal = child.ask(attempt, seconds + _LEAST_SECONDS, _ANY_GROWTH)
        except ChildDied as death:
            return Result(Ending(death.error, Site("", 0, ""), "backend"), seconds)
        except ServerDied:
            raise ToolError(f"the {side.backend} worker has died") from None
        except KeyboardInterrupt:
            child.retire()
            raise
        if may_fork(side.backend):
            self._children[key] = child
        else:
            child.retire()
        if isinstance(answer, Refusal):
            raise answer.as_error(side.backend)
        return answer

    def run_on_each(self, source: str, sides: Iterable[Side], seed: int = 0) -> dict[Side, Result]:
        sides = list(sides)
        threads = ThreadPoolExecutor(default_jobs(side.backend for side in sides))
        try:
            results = threads.map(lambda side: self.run(source, side, seed), sides)
            return dict(zip(sides, results, strict=True))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)  # On Ctrl-C, do not wait.
