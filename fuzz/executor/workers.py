"""A warm parent for each backend, started on first use, and a child of it for each thread."""

import contextlib
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from corpus.errors import ToolError
from corpus.failure import Outcome
from corpus.script import Script
from fuzz.executor.backends import Backend
from fuzz.executor.catalogs import cached_catalog
from fuzz.executor.processes import Child, ChildDied, Parent, ParentDied
from fuzz.executor.protocol import Candidate, Describe, Explore, Explored, Handshake, Run, Setup
from fuzz.targets.registry import Registry

# Seconds without an answer that make a hang. The slowest sound case, a compiled fit, takes 5.
PATIENCE = 15.0
# A child is replaced once it has grown by this much: JAX and TensorFlow keep what they compile.
_MAX_GROWTH = 200 << 20
# JAX also keeps memory maps, of which Linux allows a process 65,530.
_MAX_REQUESTS = 3000
_MAX_RESTARTS = 3
# A repro of a hang waits several times as long as a worker, and one of a crash imports Keras anew.
_REPRO_SECONDS = 120


class WorkersClosed(Exception):
    """The workers was closed, as by Ctrl-C, while this thread was using it."""


class Workers:
    def __init__(self, setup: Setup, backends: Sequence[str], patience: float = PATIENCE) -> None:
        self.setup, self.backends, self.patience = setup, list(backends), patience
        self.restarts = 0
        self._handshakes: dict[str, Handshake] = {}
        self._parents: dict[str, Parent] = {}
        self._all_parents: list[Parent] = []
        self._starting = defaultdict(threading.Lock, {each: threading.Lock() for each in backends})
        self._children: dict[tuple[int, str], Child] = {}
        bare = Setup(setup.keras, is_for_repros=True)
        self._repro_workers = self if setup == bare else Workers(bare, backends)
        self._registry: Registry | None = None
        self._describing = threading.Lock()
        self._is_closed = False

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self.setup.coverage_folder and not self._is_closed:
            for child in list(self._children.values()):  # After Ctrl-C, threads still change it.
                child.retire(gently=True)
        self._is_closed = True
        if self._repro_workers is not self:
            self._repro_workers.close()
        for parent in list(self._all_parents):
            parent.kill()

    @property
    def registry(self) -> Registry:
        with self._describing:
            if self._registry is None:
                catalog = cached_catalog(
                    self.setup, lambda: self._ask(self.backends[0], Describe())
                )
                self._registry = Registry(catalog)
            return self._registry

    def handshake(self, backend: str) -> Handshake:
        """Start the backend's parent, if need be, and return what it said."""
        if backend not in self._handshakes:
            self._parent(backend)
        return self._handshakes[backend]

    def warm_up(self) -> None:
        """Start every parent. Threads that call this together share the work."""
        for backend in self.backends:
            if not self._starting[backend].locked():
                self.handshake(backend)
        for backend in self.backends:
            self.handshake(backend)

    def _parent(self, backend: str) -> Parent:
        with self._starting[backend]:
            self._check_open()
            if backend not in self._parents:
                parent = Parent(self.setup, Backend.parse(backend))
                self._all_parents = [p for p in self._all_parents if p.process.returncode is None]
                self._all_parents.append(parent)
                try:
                    self._check_open()
                    self._handshakes[backend] = parent.greet()
                except (ToolError, WorkersClosed):
                    parent.kill()
                    self._check_open()
                    raise
                self._parents[backend] = parent
            return self._parents[backend]

    def _check_open(self) -> None:
        if self._is_closed:
            raise WorkersClosed

    def _forget(self, backend: str, parent: Parent) -> None:
        self._check_open()
        with self._starting[backend]:
            if self._parents.get(backend) is parent:
                del self._parents[backend]
                self.restarts += 1
                parent.kill()

    def _fork(self, backend: str, clean: bool) -> Child:
        for _ in range(_MAX_RESTARTS):
            parent = self._parent(backend)
            if not parent.backend.may_fork and self._parents.pop(backend, None) is not parent:
                continue  # Another thread has taken it.
            try:
                return parent.fork(clean)
            except ParentDied:
                self._forget(backend, parent)
        raise ToolError(f"the {backend} worker keeps dying")

    def _ask(self, backend: str, request: Any, clean: bool = False, patience: float = 0) -> Any:
        key = (threading.get_ident(), backend)
        for _ in range(_MAX_RESTARTS):
            child = (None if clean else self._children.pop(key, None)) or self._fork(backend, clean)
            child.send(request)
            try:
                answer = child.receive(patience or self.patience)
            except ParentDied:
                self._forget(backend, child.parent)
                continue
            except ChildDied as death:
                self._check_open()
                if child.requests > 1 and death.error.type != "Hang":
                    continue  # An earlier script may have done the damage: try a fresh child.
                return Outcome(error=death.error)
            is_worn = child.requests % 20 == 1 and child.growth() > _MAX_GROWTH
            if clean or is_worn or child.requests >= _MAX_REQUESTS:
                child.retire(gently=bool(self.setup.coverage_folder))
            else:
                self._children[key] = child
            return answer
        raise ToolError(f"the {backend} worker keeps dying")

    def run(
        self, script: Script, backend: str, clean: bool = False, patience: float = 0
    ) -> Outcome:
        """Run `script`. A death is an outcome too. A `clean` run gets a process of its own."""
        request = Run(script, patience or self.patience)
        outcome: Outcome = self._ask(backend, request, clean, patience)
        error = outcome.error
        is_outside_the_script = error and error.type == "Hang" and not error.traceback
        if is_outside_the_script and script.traceable and backend.startswith("jax"):
            # Compiling a whole script is the worker's short cut, and for some it is the long way.
            return self.run(replace(script, traceable=False), backend, clean, patience)
        return outcome

    def run_file(self, text: str, backend: str) -> tuple[int, str]:
        """Run a whole program in an unused interpreter. Return its exit status and its output."""
        for _ in range(_MAX_RESTARTS):
            child = self._repro_workers._fork(backend, clean=True)
            child.send(text)
            try:
                return child.ending(_REPRO_SECONDS + self.patience)
            except ParentDied:
                self._repro_workers._forget(backend, child.parent)
        raise ToolError(f"the {backend} worker keeps dying")

    def explore(self, request: Explore, backend: str) -> Iterator[Candidate | Explored | ChildDied]:
        """Yield candidates as they come, then the counts or else how the child died."""
        child = self._fork(backend, clean=False)
        child.send(request)
        try:
            while not isinstance(
                message := child.receive(self.patience + request.seconds), Explored
            ):
                yield message
        except ChildDied as death:
            self._check_open()
            yield death
        except ParentDied:
            self._forget(backend, child.parent)
        else:
            with contextlib.suppress(ParentDied):
                child.retire()
            yield message
