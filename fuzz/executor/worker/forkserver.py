"""The warm parent: it imports Keras, runs nothing, and forks a child whenever the workers asks."""

import contextlib
import gc
import os
import shutil
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.reduction import recvfds
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from corpus.errors import InputError
from fuzz.executor.backends import Backend
from fuzz.executor.protocol import Handshake, Refusal, Setup
from fuzz.executor.worker import repros
from fuzz.executor.worker.startup import start

# What a child does with its line to the workers, and whether it is to be clean.
Serve: TypeAlias = Callable[[Connection, bool], NoReturn]
# At the default of 700, Python collects garbage dozens of times in each case.
_ALLOCATIONS_A_COLLECTION = 20_000


def _start_coverage(setup: Setup) -> Any:
    if not setup.coverage_folder:
        return None
    import coverage

    data_file = Path(setup.coverage_folder, ".coverage")
    measurer = coverage.Coverage(
        data_file, data_suffix=True, branch=True, config_file=False, include="*/keras/src/*"
    )
    measurer.start()
    return measurer


def _start(setup: Setup, backend: Backend, scratch: Path) -> tuple[Handshake, Serve]:
    if setup.is_for_repros:
        import keras

        handshake = Handshake({}, keras.__path__[0])
        return handshake, lambda line, clean: repros.serve(scratch, line)
    measurer = _start_coverage(setup)
    handshake = start(setup, backend)
    from fuzz.executor.worker.child import Child

    return handshake, Child(scratch, measurer).serve


def _serve(control: Connection, setup: Setup, backend: Backend, scratch: Path) -> None:
    gc.disable()  # Imports make little garbage, and looking for it takes a quarter of their time.
    try:
        handshake, serve = _start(setup, backend, scratch)
    except InputError as error:
        control.send(Refusal(str(error), is_users_fault=True))
        return
    except Exception:
        control.send(Refusal(traceback.format_exc().strip().rpartition("\n")[2]))
        return
    gc.freeze()  # Or each child's collector would copy every page of ours.
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    gc.enable()
    control.send(handshake)
    if not backend.may_fork:
        serve(control, control.recv())
    while True:
        request, argument = control.recv()
        if request == "reap":
            control.send(os.waitstatus_to_exitcode(os.waitpid(argument, 0)[1]))
            continue
        with socket.socket(fileno=os.dup(control.fileno())) as carrier:
            line = Connection(recvfds(carrier, 1)[0])
        if not (pid := os.fork()):
            control.close()
            serve(line, argument)
        line.close()
        control.send(pid)


def main() -> None:
    control = Connection(int(sys.argv[1]))
    setup, backend, scratch = control.recv()
    with contextlib.suppress(EOFError, ConnectionError):
        _serve(control, setup, backend, scratch)
    # The workers is gone, perhaps killed: leave no file and no child behind.
    shutil.rmtree(scratch, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
