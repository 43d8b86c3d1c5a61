"""A pool of Dask workers. This is the client's half; `remote` is what runs on a worker."""

import contextlib
import io
import logging
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent import futures
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from corpus.errors import InputError, ToolError
from fuzz.engine import remote
from fuzz.engine.pool import Pool, TaskLost
from fuzz.executor.workers import Workers

# A scheduler that is there answers well within this.
_CONNECT_SECONDS = 10
# How long a run waits for its first worker, and how often it then looks for changes.
_FIRST_WORKER_SECONDS, _WATCH_SECONDS = 30, 1.0
# Ctrl-C must not wait on a scheduler that no longer answers.
_CLOSE_SECONDS = 2


@dataclass
class _Worker:
    threads: int
    is_admitted: bool = False
    # The futures that the campaign holds, each with Dask's own.
    tasks: dict[Future[Any], Any] = field(default_factory=dict)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--cluster needs Dask: pip install distributed") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"--cluster {address}: not an address like tcp://HOST:8786") from error
    except OSError as error:
        raise ToolError(f"--cluster {address}: no Dask scheduler answers there") from error


class _Pickler(pickle.Pickler):
    """Writes a `Workers` as its index among those shipped, for the other machine to look up."""

    handles: list[Workers]

    def persistent_id(self, value: object) -> int | None:
        return self.handles.index(value) if isinstance(value, Workers) else None


class ClusterPool(Pool):
    """A job for each thread of each worker. Workers may come and go during a run.

    A task is pinned to one worker, since Dask would otherwise move a lost one to a refused worker.
    """

    def __init__(
        self,
        address: str,
        workers: Workers | Sequence[Workers],
        jobs: int | None,
        notice: Callable[[str], None],
    ) -> None:
        self._address, self._jobs, self._notice = address, jobs, notice
        self._name = uuid.uuid4().hex
        self._handles = [workers] if isinstance(workers, Workers) else list(workers)
        self._shipments = pickle.dumps(list(map(remote.pack, self._handles)))
        self._client = _connect(address)
        self._workers: dict[str, _Worker] = {}
        self._refused: dict[str, str] = {}
        self._cpu_seconds: dict[str, float] = {}
        self._lock = threading.RLock()
        self._is_closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            self._wait_for_a_worker()
        except BaseException:
            self.shutdown(wait=False)
            raise

    def _wait_for_a_worker(self) -> None:
        deadline = time.monotonic() + _FIRST_WORKER_SECONDS
        while not self.size:
            with self._lock:
                if self._refused and not self._workers:
                    raise ToolError(f"--cluster {self._address}: every worker was refused")
                if not self._workers and time.monotonic() > deadline:
                    raise ToolError(f"--cluster {self._address}: the scheduler has no workers")
            time.sleep(0.1)

    @property
    def size(self) -> int:
        with self._lock:
            threads = sum(each.threads for each in self._workers.values() if each.is_admitted)
        return min(threads, self._jobs or threads)

    def _watch(self) -> None:
        while not self._is_closed.is_set():
            try:
                present = self._client.nthreads()
            except Exception:  # Dask has many ways to say that the scheduler is gone.
                present = {}
            with self._lock:
                for address in self._workers.keys() - present.keys():
                    self._forget(address)
                for address in present.keys() - self._workers.keys() - self._refused.keys():
                    self._workers[address] = _Worker(present[address])
                    threading.Thread(target=self._admit, args=[address], daemon=True).start()
            self._is_closed.wait(_WATCH_SECONDS)

    def _send(self, address: str, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._client.submit(function, *arguments, workers=[address], pure=False)

    def _admit(self, address: str) -> None:
        try:
            refusal = self._send(address, remote.join, self._name, self._shipments).result()
        except Exception as error:  # Such as a worker that lacks kerasfuzz.
            refusal = f"{type(error).__name__}: {error}"
        with self._lock:
            if self._is_closed.is_set() or address not in self._workers:
                return
            if refusal:
                self._notice(f"the worker {address} is refused: {refusal}")
                self._refused[address] = refusal
                del self._workers[address]
            else:
                self._workers[address].is_admitted = True

    def _forget(self, address: str) -> None:
        for ours, theirs in self._workers.pop(address).tasks.items():
            ours.set_exception(TaskLost(f"the worker {address} is gone"))
            theirs.release()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        ours: Future[Any] = Future()
        ours.set_running_or_notify_cancel()
        # As bytes, or Dask would search the arguments for tasks of its own.
        pickler = _Pickler(call := io.BytesIO())
        pickler.handles = self._handles
        pickler.dump((fn, args, kwargs))
        with self._lock:
            admitted = {name: each for name, each in self._workers.items() if each.is_admitted}
            if not admitted:
                ours.set_exception(TaskLost("no worker is left"))
                return ours
            address = min(admitted, key=lambda a: len(admitted[a].tasks) / admitted[a].threads)
            try:
                theirs = self._send(address, remote.run, self._name, call.getvalue())
            except Exception as error:
                self._forget(address)
                ours.set_exception(TaskLost(f"the scheduler is gone: {error}"))
                return ours
            admitted[address].tasks[ours] = theirs
        theirs.add_done_callback(lambda _: self._finish(address, ours, theirs))
        return ours

    def _finish(self, address: str, ours: Future[Any], theirs: Any) -> None:
        try:
            result, error, cpu_seconds = pickle.loads(theirs.result(_CONNECT_SECONDS))
            self._cpu_seconds[address] = max(cpu_seconds, self._cpu_seconds.get(address, 0))
        except BaseException as lost:  # A task's own errors come as results, so this is Dask's.
            result, error = None, TaskLost(f"{type(lost).__name__} on the worker {address}")
        with self._lock:
            worker = self._workers.get(address)
            if not worker or not worker.tasks.pop(ours, None):
                return
            if isinstance(error, TaskLost):  # If it is still there, it will be admitted anew.
                self._forget(address)
        ours.set_exception(error) if error else ours.set_result(result)

    def cpu_seconds(self) -> float:
        return super().cpu_seconds() + sum(self._cpu_seconds.copy().values())

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        def leave() -> None:
            with contextlib.suppress(Exception):
                self._client.run(remote.close, self._name, on_error="ignore")
                self._client.close()

        if self._is_closed.is_set():
            return
        with self._lock:
            running = [task for each in self._workers.values() for task in each.tasks]
        futures.wait(running if wait and not cancel_futures else [])
        self._is_closed.set()
        with self._lock:
            for address in list(self._workers):
                self._forget(address)
        leaving = threading.Thread(target=leave, daemon=True)
        leaving.start()
        leaving.join(_CLOSE_SECONDS)
