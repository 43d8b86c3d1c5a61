"""Where a campaign's tasks run. Each task is a function of a workers and some picklable arguments."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

from fuzz.engine.tally import tree_cpu_seconds
from fuzz.executor.workers import Workers

# At Python's default of 5 ms, a thread waits longer for the interpreter than for its worker.
_SWITCH_SECONDS = 2e-4


class TaskLost(Exception):
    """The machine that ran the task is gone."""


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def cpu_seconds(self) -> float: ...

    def close(self) -> None:
        """End every task soon, with a partial result or an exception."""


class LocalPool:
    """A thread a job. Each waits on one worker at a time, so `jobs` bounds the busy processes."""

    def __init__(self, workers: Workers, jobs: int) -> None:
        self.workers, self.size = workers, jobs
        self._threads = ThreadPoolExecutor(jobs)
        sys.setswitchinterval(_SWITCH_SECONDS)

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._threads.submit(task, self.workers, *arguments)

    def cpu_seconds(self) -> float:
        return tree_cpu_seconds()

    def close(self) -> None:
        self.workers.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
