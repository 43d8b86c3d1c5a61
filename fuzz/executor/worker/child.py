"""A disposable child: it answers the workers's requests until it is retired or dies."""

import faulthandler
import os
import resource
import signal
import sys
import time
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

import psutil

from fuzz.executor.protocol import Describe, Explore, Refusal, Run
from fuzz.executor.worker.explorer import Explorer
from fuzz.executor.worker.runner import Runner
from fuzz.executor.worker.scratch import move_into
from fuzz.executor.worker.signatures import export_catalog
from fuzz.executor.worker.startup import user_modules
from fuzz.targets.example import learn
from fuzz.targets.registry import Registry

# Beyond this a huge allocation fails with an error that can be caught. RLIMIT_AS would kill JAX.
_MEMORY_ALLOWANCE = 2 << 30
# A hung child whose workers was killed ends itself after this many times the workers's patience.
_ORPHAN_PATIENCE = 10
# Line coverage is saved this often, so that a crash takes little of it along.
_SAVE_SECONDS = 2.0


class Child:
    def __init__(self, scratch: Path, measurer: Any) -> None:
        self.scratch, self.measurer = scratch, measurer
        self.registry = Registry(export_catalog(user_modules))

    def serve(self, line: Connection, clean: bool) -> NoReturn:
        try:
            self._isolate()
            runner, saved = Runner(clean), time.monotonic()
            while request := line.recv():
                os.ftruncate(sys.stderr.fileno(), 0)
                line.send(self._answer(request, runner, line))
                if self.measurer and time.monotonic() - saved > _SAVE_SECONDS:
                    self.measurer.save()
                    saved = time.monotonic()
            if self.measurer:
                self.measurer.save()
        except (EOFError, ConnectionError):
            pass
        except BaseException:
            line.send(Refusal(traceback.format_exc()))
        finally:
            os._exit(0)

    def _isolate(self) -> None:
        move_into(self.scratch)
        faulthandler.enable(all_threads=False)
        faulthandler.register(signal.SIGUSR1, all_threads=False)
        if sys.platform == "linux" and os.environ.get("CUDA_VISIBLE_DEVICES") == "":
            limit = psutil.Process().memory_info().data + _MEMORY_ALLOWANCE
            resource.setrlimit(
                resource.RLIMIT_DATA, (limit, resource.getrlimit(resource.RLIMIT_DATA)[1])
            )

    def _answer(self, request: Run | Describe | Explore, runner: Runner, line: Connection) -> Any:
        match request:
            case Describe():
                return self.registry.catalog
            case Explore():
                if request.example:
                    learn(self.registry, request.example)
                in_flight = self.scratch / f"{os.getpid()}.case"
                Explorer(request, self.registry, runner, line, in_flight).explore()
        signal.alarm(int(request.patience * _ORPHAN_PATIENCE) + 1)
        outcome = runner.run(request.script)
        signal.alarm(0)
        return outcome
