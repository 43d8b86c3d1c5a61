"""Where jobs run. A job is a module-level function and picklable arguments, `Workers` included."""

import copyreg
import io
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

from kerasfuzz.fuzz.executor.cpu import tree_cpu_seconds
from kerasfuzz.fuzz.executor.platforms import sheltered_from_ctrl_c


class TaskLost(Exception):
    """The process or machine that ran the task is gone."""


def attempt(call: bytes) -> bytes:
    """Run a pickled job, and pickle its result and its error."""
    try:
        function, arguments, options = pickle.loads(call)
        return pickle.dumps((function(*arguments, **options), None))
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback cannot be pickled.
        return pickle.dumps((None, error))


class Pool(Executor):
    """A thread waits on each job. `cancel_futures` also ends the jobs that are running."""

    def __init__(self, jobs: int) -> None:
        self._jobs, self._threads = jobs, ThreadPoolExecutor(jobs)
        self._reducers: dict[type, Any] = {}
        self._lock, self._has_ended = threading.RLock(), False

    @property
    def size(self) -> int:
        """How many jobs can run at once."""
        return self._jobs

    def cpu_seconds(self) -> float:
        return tree_cpu_seconds()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """The arguments are copied at once, so the caller may go on changing them."""
        pickler = pickle.Pickler(call := io.BytesIO())
        pickler.dispatch_table = copyreg.dispatch_table | self._reducers
        pickler.dump((fn, args, kwargs))
        return self._threads.submit(self._run, call.getvalue())

    def _run(self, call: bytes) -> Any:
        result, error = pickle.loads(self._attempt_elsewhere(call))
        if error:
            raise error
        return result

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(wait and not cancel_futures, cancel_futures=cancel_futures)
        if not (wait or cancel_futures):
            return threading.Thread(target=self.shutdown).start()
        with self._lock:
            self._has_ended = True
        self._end_jobs()
        self._threads.shutdown(wait)

    def __exit__(self, kind: object, *exception: object) -> None:
        self.shutdown(cancel_futures=kind is not None)

    def _attempt_elsewhere(self, call: bytes) -> bytes:
        raise NotImplementedError

    def _end_jobs(self) -> None:
        raise NotImplementedError


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()
    while True:
        line.send_bytes(attempt(line.recv_bytes()))


class LocalPool(Pool):
    """A spawned process for each job. In a `ProcessPoolExecutor`, one death would cost them all."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._lines: dict[int, Connection] = {}
        self._processes: list[BaseProcess] = []

    def _spawn(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        with self._lock, theirs, sheltered_from_ctrl_c():
            if not self._has_ended:
                process = spawn.Process(target=_work, args=[theirs], daemon=True)
                process.start()
                self._processes.append(process)
        return ours

    def _attempt_elsewhere(self, call: bytes) -> bytes:
        line = self._lines.pop(threading.get_ident(), None)
        try:
            if not line or line.poll():  # An idle process has nothing to say, unless it has died.
                line = self._spawn()
            line.send_bytes(call)
            answer = line.recv_bytes()
        except (EOFError, ConnectionError):
            raise TaskLost("the job's process was killed") from None
        self._lines[threading.get_ident()] = line
        return answer

    def _end_jobs(self) -> None:
        for process in self._processes:
            process.kill()
            process.join()
