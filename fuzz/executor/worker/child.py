"""A disposable child: it answers its caller's requests until it is retired or dies."""

import faulthandler
import os
import sys
import time
import traceback
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from fuzz.executor import platforms
from fuzz.executor.protocol import MEMORY_ALLOWANCE, Describe, Refusal, Run
from fuzz.executor.worker.runner import Runner
from fuzz.executor.worker.startup import user_modules

# Line coverage is saved this often, so that a crash takes little of it along.
_SAVE_SECONDS = 2.0


def _answer(request: Run | Describe, runner: Runner) -> Any:
    if isinstance(request, Describe):
        from fuzz.executor.worker.signatures import export_catalog  # Only one child needs it.

        return export_catalog(user_modules)
    with platforms.watched(request.patience):
        return (runner.probe if request.is_probe else runner.run)(request.script, request.watched)


def serve(measurer: Any, line: Connection, clean: bool) -> NoReturn:
    try:
        faulthandler.enable(all_threads=False)
        if os.environ.get("CUDA_VISIBLE_DEVICES") == "":  # Drivers reserve far more than they use.
            platforms.limit_growth(MEMORY_ALLOWANCE)
        runner, saved = Runner(clean), time.monotonic()
        while request := line.recv():
            os.ftruncate(sys.stderr.fileno(), 0)
            line.send(_answer(request, runner))
            if measurer and time.monotonic() - saved > _SAVE_SECONDS:
                measurer.save()
                saved = time.monotonic()
        if measurer:
            measurer.save()
    except BaseException:
        line.send(Refusal(traceback.format_exc()))
    finally:
        os._exit(0)
