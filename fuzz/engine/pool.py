"""Where jobs run. A job is a module-level function and picklable arguments, `Workers` included."""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from fuzz.executor.cpu import tree_cpu_seconds
from fuzz.executor.platforms import sheltered_from_ctrl_c


class TaskLost(Exception):
    """The process or machine that ran the task is gone."""


class Pool(Executor):
    """`submit` copies the arguments at once. `cancel_futures` also ends the jobs that run."""

    @property
    def size(self) -> int:
        """How many jobs can run at once."""
        raise NotImplementedError

    def cpu_seconds(self) -> float:
        return tree_cpu_seconds()

    def __exit__(self, kind: object, *exception: object) -> None:
        self.shutdown(cancel_futures=kind is not None)


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()
    while call := line.recv_bytes():
        try:
            function, arguments, options = pickle.loads(call)
            line.send((function(*arguments, **options), None))
        except Exception as error:
            error.add_note(traceback.format_exc())  # A traceback cannot be pickled.
            line.send((None, error))


class LocalPool(Pool):
    """A thread for each job waits on a process of its own, so one death costs one task.

    In a `ProcessPoolExecutor` it would cost all tasks, and all the warm children too.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs, self._threads = jobs, ThreadPoolExecutor(jobs)
        self._own = threading.local()
        self._processes: list[BaseProcess] = []
        self._lock, self._is_cancelled = threading.Lock(), False

    @property
    def size(self) -> int:
        return self._jobs

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._threads.submit(self._run, pickle.dumps((fn, args, kwargs)))

    def _spawn(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("spawn").Process(target=_work, args=[theirs])
        process.daemon = True
        with self._lock, theirs, sheltered_from_ctrl_c():
            if not self._is_cancelled:
                process.start()
                self._processes.append(process)
        return ours

    def _run(self, call: bytes) -> Any:
        try:
            # An idle process has nothing to say, unless it has died.
            if not getattr(self._own, "line", None) or self._own.line.poll():
                self._own.line = self._spawn()
            self._own.line.send_bytes(call)
            result, error = self._own.line.recv()
        except (EOFError, ConnectionError):
            self._own.line = None
            raise TaskLost("the job's process was killed") from None
        if error:
            raise error
        return result

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(wait and not cancel_futures, cancel_futures=cancel_futures)
        if wait or cancel_futures:
            with self._lock:
                self._is_cancelled = True
            for process in self._processes:
                process.kill()
                process.join()
            self._threads.shutdown(wait)
