"""A pool of Dask workers. This is the client's half; `remote` is what runs on a worker."""

import contextlib
import logging
import pickle
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Literal

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.fuzz.engine import remote
from kerasfuzz.fuzz.engine.pool import Pool, TaskLost, attempt
from kerasfuzz.fuzz.executor.workers import Workers

# A scheduler that is there answers well within this.
_CONNECT_SECONDS = 10
# How long a run waits for its first worker, and how often it then looks for changes.
_FIRST_WORKER_SECONDS, _WATCH_SECONDS = 30, 1.0
# Ctrl-C must not wait on a scheduler that no longer answers.
_CLOSE_SECONDS = 2
# How soon the first worker is noticed, and more jobs than one client can feed.
_POLL_SECONDS, _MAX_JOBS = 0.1, 1024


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
        super().__init__(jobs or _MAX_JOBS)
        self._name, self._notice = uuid.uuid4().hex, notice
        handles = [workers] if isinstance(workers, Workers) else list(workers)
        self._reducers[Workers] = lambda each: (remote.handle, (self._name, handles.index(each)))
        self._shipments = pickle.dumps(list(map(remote.pack, handles)))
        self._client = _connect(address)
        # By the worker's address: where it stands, its threads, its tasks, and its CPU time.
        self._standing: dict[str, Literal["joining", "admitted", "refused"]] = {}
        self._present: dict[str, int] = {}
        self._load: Counter[str] = Counter()
        self._cpu_seconds: dict[str, float] = {}
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            self._wait_for_a_worker(address)
        except BaseException:
            self.shutdown()
            raise

    def _wait_for_a_worker(self, address: str) -> None:
        deadline = time.monotonic() + _FIRST_WORKER_SECONDS
        while not self.size:
            with self._lock:
                if set(self._standing.values()) == {"refused"}:
                    raise ToolError(f"--cluster {address}: every worker was refused")
                if not self._standing and time.monotonic() > deadline:
                    raise ToolError(f"--cluster {address}: the scheduler has no workers")
            time.sleep(_POLL_SECONDS)

    def _admitted(self) -> dict[str, int]:
        with self._lock:
            return {a: n for a, n in self._present.items() if self._standing.get(a) == "admitted"}

    @property
    def size(self) -> int:
        return min(sum(self._admitted().values()), self._jobs)

    def _watch(self) -> None:
        while not self._has_ended:
            present = {}
            with contextlib.suppress(Exception):  # Dask has many ways to say that all is gone.
                present = self._client.nthreads()
            with self._lock:
                self._present = present
                self._standing = {a: x for a, x in self._standing.items() if a in present}
                for address in present.keys() - self._standing.keys():
                    self._standing[address] = "joining"
                    threading.Thread(target=self._admit, args=[address], daemon=True).start()
            time.sleep(_WATCH_SECONDS)

    def _call(self, address: str, function: Callable[..., Any], *arguments: Any) -> Any:
        task = self._client.submit(function, self._name, *arguments, workers=[address], pure=False)
        done = threading.Event()
        task.add_done_callback(lambda _: done.set())
        while not done.wait(_WATCH_SECONDS):
            if self._has_ended or address not in self._present:
                raise TaskLost
        return task.result(_CONNECT_SECONDS)

    def _admit(self, address: str) -> None:
        try:
            refusal = self._call(address, remote.join, self._shipments)
        except Exception as error:  # Such as a worker that lacks kerasfuzz.
            refusal = f"{type(error).__name__}: {error}"
        with self._lock:
            if not self._has_ended and address in self._standing:
                if refusal:
                    self._notice(f"the worker {address} is refused: {refusal}")
                self._standing[address] = "refused" if refusal else "admitted"

    def _attempt_elsewhere(self, call: bytes) -> bytes:
        with self._lock:
            if not (threads := self._admitted()):
                raise TaskLost("no worker is left")
            address = min(threads, key=lambda each: self._load[each] / threads[each])
            self._load[address] += 1
        try:
            answer, cpu_seconds = self._call(address, remote.run, attempt, call)
        except BaseException as error:  # A job's own errors come as answers, so this is Dask's.
            with self._lock:  # If the worker is still there, it will be admitted anew.
                if address in self._admitted():
                    del self._standing[address]
            raise TaskLost(f"the worker {address} is gone") from error
        finally:
            with self._lock:
                self._load[address] -= 1
        self._cpu_seconds[address] = max(cpu_seconds, self._cpu_seconds.get(address, 0))
        return bytes(answer)

    def cpu_seconds(self) -> float:
        return super().cpu_seconds() + sum(self._cpu_seconds.copy().values())

    def _end_jobs(self) -> None:
        def leave() -> None:
            with contextlib.suppress(Exception):
                self._client.run(remote.close, self._name, on_error="ignore")
                self._client.close()

        leaving = threading.Thread(target=leave, daemon=True)
        leaving.start()
        leaving.join(_CLOSE_SECONDS)
