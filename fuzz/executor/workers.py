"""The handle through which scripts are run: a fork server for each backend, a child a thread."""

import contextlib
import threading
import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.failure import Outcome
from kerasfuzz.corpus.models import JitScript
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.traces import InnerCall, Trace
from kerasfuzz.fuzz.executor import meter, platforms
from kerasfuzz.fuzz.executor.catalogs import cached_catalog
from kerasfuzz.fuzz.executor.children import Child, ChildDied, ServerDied
from kerasfuzz.fuzz.executor.messages import BROKEN_DEVICE
from kerasfuzz.fuzz.executor.protocol import (
    Describe,
    Ending,
    Handshake,
    InnerCalls,
    Refusal,
    Repros,
    Run,
    Setup,
)
from kerasfuzz.fuzz.executor.supervisor import Supervisor, ask
from kerasfuzz.fuzz.executor.supervisor import WorkersClosed as WorkersClosed
from kerasfuzz.fuzz.targets.registry import Registry

# Seconds without an answer that make a hang. The slowest sound case, a compiled fit, takes 5.
TIMEOUT = 15.0
# torch.compile takes this many times as long, most of it to import itself.
_COMPILER_TIMEOUT_FACTOR = 6
# JAX and TensorFlow keep what they compile. So once a job's children hold this much memory of their
# own, for each backend, the largest is replaced. Weighing them takes 50 ms.
_BYTES_PER_BACKEND, _FEWEST_BYTES, _WEIGHING_SECONDS = 250 << 20, 600 << 20, 5.0
# JAX also keeps memory maps, of which Linux allows a process 65,530.
_MAX_REQUESTS = 3000
# Enough for a dead server, then a damaged child, then an answer.
_ATTEMPTS = 3
# A repro of a hang waits several times as long as a worker, and one of a crash imports Keras anew.
_REPRO_SECONDS = 120
_OF_A_CALL = ("setup", "init", "symbolic", "weights", "call")
_OUT_OF_RESOURCES = ("Hang", "MemoryError")

# This process's handles, by the address of their supervisor.
_handles: dict[str, "Workers"] = {}


def _is_for_torchs_compiler(script: Script, backend: str) -> bool:
    """That cannot read instrumented bytecode, so such a script gets a child that traces none."""
    return isinstance(script, JitScript) and Backend(backend).compiles_bytecode


def _has_broken_the_device(answer: object) -> bool:
    error = answer.error if isinstance(answer, Outcome) else None
    return bool(error and BROKEN_DEVICE.search(error.message))


def _attach(address: str, setup: Setup, backends: list[str], timeout: float) -> "Workers":
    handle = Workers(setup, backends, timeout)
    handle._address = address
    return _handles.setdefault(address, handle)


class Workers:
    """Pickled into another process of this machine, it reaches the same fork servers.

    They start on first use, and end when the process that made the handle closes it or dies.
    """

    def __init__(self, setup: Setup, backends: Sequence[str], timeout: float = TIMEOUT) -> None:
        self.setup, self.backends, self.timeout = setup, list(backends), timeout
        self._owned: Supervisor | None = None
        self._address, self._is_closed = "", False
        self._handshakes: dict[str, Handshake] = {}
        self._children: dict[tuple[int, str, bool], Child] = {}
        self._weighed: dict[int, float] = {}
        self._registry: Registry | None = None
        self._opening, self._describing = threading.Lock(), threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _attach, (self._supervisor, self.setup, self.backends, self.timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._opening:
            self._is_closed = True
        children, self._children = self._children, {}
        for child in list(children.values()) if self.setup.coverage_folder else ():
            with contextlib.suppress(WorkersClosed):
                child.retire(gently=True)
        _handles.pop(self._address, None)
        if self._owned:
            self._owned.close()

    @property
    def _supervisor(self) -> str:
        with self._opening:
            if self._is_closed:
                raise WorkersClosed
            if not self._address:
                self._owned = Supervisor()
                self._address = self._owned.address
                _handles[self._address] = self
            return self._address

    @property
    def registry(self) -> Registry:
        with self._describing:
            if self._registry is None:
                catalog = cached_catalog(
                    self.setup, lambda: self._ask(self.backends[0], Describe(), self.timeout)
                )
                self._registry = Registry(catalog)
            return self._registry

    def handshake(self, backend: str) -> Handshake:
        """Start the backend's server, if need be, and return what it said."""
        if backend not in self._handshakes:
            server = ask(self._supervisor, Supervisor.server, self.setup, backend)
            self._handshakes[backend] = server.handshake
        return self._handshakes[backend]

    def warm_up(self) -> None:
        """Start every server. Threads and processes that call this together share the work."""
        for backend in [each for each in self.backends if each not in self._handshakes]:
            if not ask(self._supervisor, Supervisor.is_starting, self.setup, backend):
                self.handshake(backend)
        for backend in self.backends:
            self.handshake(backend)

    def timeout_of(self, script: Script) -> float:
        only_calls = all(each.stage in _OF_A_CALL for each in script.statements)
        return min(self.timeout, self.setup.call_seconds) if only_calls else self.timeout

    def run(self, script: Script, backend: str, clean: bool = False, timeout: float = 0) -> Outcome:
        """Run `script`. A death is an outcome too. A `clean` run gets a process of its own."""
        timeout = (timeout or self.timeout_of(script)) * (
            _COMPILER_TIMEOUT_FACTOR if _is_for_torchs_compiler(script, backend) else 1
        )
        return self._run(Run(script, timeout), backend, clean)

    def send_ahead(self, scripts: Sequence[Script], backend: str, timeout: float = 0) -> None:
        """Have a child start on all of these, so that it need not wait for each `run` of one."""
        plain = [each for each in scripts if not _is_for_torchs_compiler(each, backend)]
        requests = [Run(each, timeout or self.timeout_of(each)) for each in plain]
        child = self._children.get((threading.get_ident(), backend, False))
        # A child that measures coverage must be idle when it is told to save that.
        if child and requests[1:] and child.can_answer(None) and not self.setup.coverage_folder:
            child.send_ahead(requests)

    def probe(self, script: Script, backend: str) -> Outcome:
        """Like `run`, but cheap: weights stay zeros, and JAX gives only shapes and dtypes."""
        return self._run(Run(script, self.timeout, is_probe=True), backend)

    def watch(
        self,
        script: Script,
        backend: str,
        functions: Collection[int] | None,
        is_probe: bool = False,
    ) -> Trace:
        """Run or probe `script`, and follow these functions, or all, line by line."""
        watched = None if functions is None else frozenset(functions)
        return self._run(Run(script, self.timeout, is_probe, watched), backend).trace

    def inner_calls(self, script: Script, backend: str) -> list[InnerCall]:
        meter.charge(script, backend, 0, is_probe=False)
        answer = self._ask(backend, InnerCalls(script, self.timeout), self.timeout)
        return [] if isinstance(answer, Outcome) else list(answer)  # An outcome tells of a death.

    def run_file(self, text: str, backend: str) -> tuple[int, str]:
        """Run a whole program in an unused interpreter. Return its exit status and its output."""
        meter.add(meter.REPRO_EXECUTIONS)
        for _ in range(_ATTEMPTS):
            with contextlib.suppress(ServerDied):
                child = self._fork(self._for_repros, backend, True)
                ending = child.run_to_its_end(text, _REPRO_SECONDS + self.timeout)
                ask(self._supervisor, Supervisor.check_open)
                return ending
        raise ToolError(f"the {backend} worker keeps dying")

    def run_files(self, keras: Path, texts: dict[str, bool], backend: str) -> list[Ending] | str:
        """Like `run_file`, on the Keras in a folder. If that does not import, return why."""
        if len(texts) > 1 and any(texts.values()) and not platforms.can_fork():
            # Confining uses a process up.
            apart = [self.run_files(keras, dict([each]), backend) for each in texts.items()]
            return next(
                (x for x in apart if isinstance(x, str)),
                [y for x in apart for y in x if isinstance(y, Ending)],
            )
        request = Repros(keras, texts, _REPRO_SECONDS)
        for _ in range(_ATTEMPTS):
            with contextlib.suppress(ServerDied):
                child = self._fork(Setup(preloads=True, lacks_keras=True), backend, True)
                try:
                    endings: list[Ending] | str = child.ask(
                        request, _REPRO_SECONDS * (len(texts) + 1)
                    )
                except ChildDied as death:
                    ask(self._supervisor, Supervisor.check_open)
                    return death.error.headline
                child.retire()
                return endings
        raise ToolError(f"the {backend} worker keeps dying")

    def for_attempts(self, backend: str, keras: str | None) -> Child:
        """Return a child that takes `Attempt`s. It is the caller's to retire."""
        for _ in range(_ATTEMPTS):
            with contextlib.suppress(ServerDied):
                return self._fork(Setup(keras, is_for_repros=True, preloads=True), backend, True)
        raise ToolError(f"the {backend} worker keeps dying")

    def warm_up_for_attempts(self) -> None:
        """Whoever needs a server that does not start will hear why."""
        for backend in list(self.backends):
            with contextlib.suppress(ToolError, InputError, WorkersClosed):
                setup = Setup(self.setup.keras, is_for_repros=True, preloads=True)
                ask(self._supervisor, Supervisor.server, setup, backend)

    @property
    def _for_repros(self) -> Setup:
        return Setup(self.setup.keras, is_for_repros=True, preloads=self.setup.preloads)

    def _fork(self, setup: Setup, backend: str, clean: bool, is_plain: bool = False) -> Child:
        """A child that `is_plain` has Keras's own bytecode, as the server for repros does."""
        origin = self._for_repros if is_plain else setup
        server = ask(self._supervisor, Supervisor.server, origin, backend, take=True)
        child = Child(self._supervisor, server, clean)
        if is_plain:
            child.become(replace(setup, traces_edges=False, preloads=False))
        if setup.imports and (refusal := child.import_user_modules()):
            ask(self._supervisor, Supervisor.check_open)
            raise refusal.as_error(backend)
        return child

    def _run(self, request: Run, backend: str, clean: bool = False) -> Outcome:
        outcome: Outcome = self._ask(backend, request, request.timeout, clean)
        script, error = request.script, outcome.error
        meter.charge(script, backend, outcome.hits.shape[1], request.is_probe)
        is_outside_the_script = error and error.type in _OUT_OF_RESOURCES and not error.traceback
        if is_outside_the_script and script.traceable and Backend(backend).runs_in_one_trace:
            # Compiling a whole script is the worker's short cut, and for some it is the long way.
            eager = replace(request, script=replace(script, traceable=False))
            return self._run(eager, backend, clean)
        return outcome

    def _ask(self, backend: str, request: Any, timeout: float, clean: bool = False) -> Any:
        is_plain = isinstance(request, Run) and _is_for_torchs_compiler(request.script, backend)
        key = (threading.get_ident(), backend, is_plain)
        for _ in range(_ATTEMPTS):
            is_one_of_many = False
            try:
                child = None if clean else self._children.pop(key, None)
                if child and not child.can_answer(request):
                    child.retire()
                    child = None
                child = child or self._fork(self.setup, backend, clean, is_plain)
                is_one_of_many = child.has_more_to_answer
                answer = child.ask(request, timeout, self.setup.growth)
            except ServerDied:
                continue
            except ChildDied as death:
                ask(self._supervisor, Supervisor.check_open)  # Closing kills children too.
                if child and child.requests > 1 and (is_one_of_many or death.error.type != "Hang"):
                    continue  # Another script may have done the damage: try a fresh child.
                return Outcome(error=death.error)
            if isinstance(answer, Refusal):
                child.retire()
                raise answer.as_error(backend)
            if _has_broken_the_device(answer):
                is_its_own_doing = child.requests == 1  # CUDA reports an error late.
                child.retire()
                if is_its_own_doing:
                    return answer
                continue
            # Who asks for the catalog seldom runs anything, unless it is the user's code.
            is_done = isinstance(request, Describe) and not self.setup.imports
            if clean or is_done or child.requests >= _MAX_REQUESTS:
                child.retire(gently=bool(self.setup.coverage_folder))
            else:
                self._children[key] = child
                self._keep_within_memory()
            return answer
        raise ToolError(f"the {backend} worker keeps dying")

    def _keep_within_memory(self) -> None:
        thread = threading.get_ident()
        if time.monotonic() - self._weighed.get(thread, 0) < _WEIGHING_SECONDS:
            return
        self._weighed[thread] = time.monotonic()
        own = {key: x.gained() for key, x in self._children.copy().items() if key[0] == thread}
        while sum(own.values()) > max(_BYTES_PER_BACKEND * len(self.backends), _FEWEST_BYTES):
            del own[largest := max(own, key=own.__getitem__)]
            if child := self._children.pop(largest, None):
                child.retire(gently=bool(self.setup.coverage_folder))
