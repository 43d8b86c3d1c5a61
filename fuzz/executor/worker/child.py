"""A disposable child: it answers its caller's requests until it is retired or dies."""

import contextlib
import faulthandler
import os
import sys
import time
import traceback
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from kerasfuzz.corpus.backends import NO_GPU
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.protocol import (
    MEMORY_ALLOWANCE,
    Describe,
    InnerCalls,
    Refusal,
    Run,
    Setup,
)
from kerasfuzz.fuzz.executor.user_code import UserModule
from kerasfuzz.fuzz.executor.worker import user_modules
from kerasfuzz.fuzz.executor.worker.repros import USERS_FOLDER
from kerasfuzz.fuzz.executor.worker.runner import Runner

# Line coverage is saved this often, so that a crash takes little of it along.
_SAVE_SECONDS = 2.0


def _answer(request: Run | InnerCalls | Describe, setup: Setup, runner: Runner) -> Any:
    if isinstance(request, Describe):
        from kerasfuzz.fuzz.executor.worker.signatures import (
            export_catalog,  # Only one child needs it.
        )

        return export_catalog(user_modules.imported, setup.models, user_modules.unimportable)
    with platforms.watched(request.timeout):
        if isinstance(request, InnerCalls):
            from kerasfuzz.fuzz.executor.worker.inner_calls import inner_calls  # Slow to import.

            return inner_calls(request.script)
        return (runner.probe if request.is_probe else runner.run)(request.script, request.watched)


def serve(setup: Setup, measurer: Any, line: Connection, clean: bool) -> NoReturn:
    try:
        faulthandler.enable(all_threads=False)
        if setup.imports:
            line.recv()
            with contextlib.chdir(USERS_FOLDER):  # They may open files there.
                user_modules.import_all(map(UserModule.parse, setup.imports))
            line.send(None)
        # Drivers reserve far more than they use.
        if os.environ.get("CUDA_VISIBLE_DEVICES") == NO_GPU:
            platforms.limit_growth(MEMORY_ALLOWANCE)
        runner, saved = Runner(clean), time.monotonic()
        while message := line.recv():
            if isinstance(message, list):
                with platforms.watched(message[0].timeout):
                    runner.prepare([request.script for request in message])
            for request in message if isinstance(message, list) else [message]:
                os.ftruncate(sys.stderr.fileno(), 0)
                line.send(_answer(request, setup, runner))
            if measurer and time.monotonic() - saved > _SAVE_SECONDS:
                measurer.save()
                saved = time.monotonic()
        if measurer:
            measurer.save()
    except InputError as error:
        line.send(Refusal(str(error), is_users_fault=True))
    except BaseException:
        line.send(Refusal(traceback.format_exc()))
    finally:
        os._exit(0)
