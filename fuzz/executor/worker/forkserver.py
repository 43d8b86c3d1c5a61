"""The fork server: it imports Keras, runs nothing, and forks a child for each caller."""

import contextlib
import functools
import gc
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection, Listener
from pathlib import Path
from typing import NoReturn, TypeAlias

import psutil

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.attempts import Attempt
from kerasfuzz.fuzz.executor.backends import may_fork
from kerasfuzz.fuzz.executor.protocol import (
    BACKLOG,
    Handshake,
    Reap,
    Refusal,
    Repros,
    Server,
    Setup,
    Start,
)
from kerasfuzz.fuzz.executor.worker import repros
from kerasfuzz.fuzz.executor.worker.startup import (
    measure_lines,
    preload,
    preload_all_but_keras,
    start,
)

# What a child does with its line to the caller, and whether it is to be clean.
Serve: TypeAlias = Callable[[Connection, bool], NoReturn]
# At the default of 700, Python collects garbage dozens of times in each case.
_ALLOCATIONS_PER_COLLECTION = 20_000


def _end_with_the_owner(lifeline: int, scratch: Path) -> None:
    """The pipe closes however the owner ends. Leave no child and no file behind."""
    os.read(lifeline, 1)
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            if not platforms.leads_a_group(child.pid):  # That is a server, and ends by itself.
                child.kill()
            child.wait()
    shutil.rmtree(scratch, ignore_errors=True)
    platforms.kill_group(os.getpid())


def _warm_up(setup: Setup, backend: Backend) -> tuple[Handshake, Serve]:
    if setup.lacks_keras:
        preload_all_but_keras(setup, backend)
        return Handshake({}, ""), _serve_with_a_keras
    if setup.is_for_repros:
        import keras

        preload(setup)
        return Handshake({}, keras.__path__[0]), functools.partial(_serve_unused, backend)
    measurer = measure_lines(setup.coverage_folder) if setup.coverage_folder else None
    handshake = start(setup, backend)
    from kerasfuzz.fuzz.executor.worker import child

    return handshake, functools.partial(child.serve, setup, measurer)


def _serve_with_a_keras(line: Connection, clean: bool) -> NoReturn:
    request: Repros | Start = line.recv()
    if isinstance(request, Repros):
        repros.serve_many(line, request)
    os.setsid()
    os.chdir(repros.USERS_FOLDER)
    os.environ.update(request.variables)
    tempfile.tempdir = None  # It has been read from the variables.
    _be_a_server(request, line.fileno(), line.send)


def _serve_unused(backend: Backend, line: Connection, clean: bool) -> NoReturn:
    """Run a repro, or tries of a script, or become a worker. That spares a server of its own."""
    request: str | Attempt | Setup = line.recv()
    if isinstance(request, str):
        repros.share_compiled_code(Path.cwd().parent / "compiled")
        repros.run(request)
    if isinstance(request, Attempt):
        from kerasfuzz.fuzz.executor.worker.attempts import serving

        serving.serve(line, request, may_fork(backend))
    _, serve = _warm_up(request, backend)
    line.send(None)
    serve(line, clean)


def _move_into(folder: Path) -> None:
    """Send all output to a log, and work in a folder of our own: scripts save models there."""
    log = os.open(folder.with_suffix(".log"), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(log, sys.stdout.fileno())
    os.dup2(log, sys.stderr.fileno())
    platforms.forbid_core_dumps()
    folder.mkdir(exist_ok=True)
    os.chdir(folder)


def _end_orphans(callers: dict[int, int]) -> None:
    """A child whose job was killed may be in a script that never ends."""
    for child, caller in list(callers.items()):
        if not _is_running(caller):
            del callers[child]
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _is_running(pid: int) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    return False


def _listen(listener: Listener, server: Server, serve: Serve) -> NoReturn:
    # By child that has not been reaped: the process that asked for it.
    callers: dict[int, int] = {}
    while True:
        with contextlib.suppress(EOFError, ConnectionError, ChildProcessError):
            line: Connection
            with listener.accept() as line:
                request = line.recv()
                _end_orphans(callers)
                if isinstance(request, Reap):
                    callers.pop(request.pid, None)
                    line.send(os.waitstatus_to_exitcode(os.waitpid(request.pid, 0)[1]))
                elif server.forks and (child := os.fork()):
                    callers[child] = request.caller
                else:  # A server that cannot fork is its own only child.
                    try:
                        listener.close()
                        _move_into(server.folder / str(os.getpid()))
                        line.send(os.getpid())
                        serve(line, request.clean)
                    finally:
                        os._exit(1)


def _be_a_server(order: Start, lifeline: int, report: Callable[[object], None]) -> NoReturn:
    folder = order.folder
    watchman = threading.Thread(target=_end_with_the_owner, args=[lifeline, folder.parent])
    watchman.start()
    listener = Listener(platforms.address(folder), backlog=BACKLOG)
    gc.disable()  # Imports make little garbage, and looking for it takes a quarter of their time.
    answer: Server | Refusal
    try:
        handshake, serve = _warm_up(order.setup, order.backend)
        answer = Server(folder, may_fork(order.backend), handshake)
    except InputError as error:
        answer = Refusal(str(error), is_users_fault=True)
    except BaseException:
        answer = Refusal(traceback.format_exc().strip().rpartition("\n")[2])
    gc.freeze()  # Or each child's collector would copy every page of ours.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    gc.enable()
    with contextlib.suppress(OSError):
        report(answer)
    try:
        if isinstance(answer, Server):
            _listen(listener, answer, serve)
        watchman.join()
    finally:
        os._exit(1)  # Or the thread would keep alive a server that no longer answers.


def main() -> None:
    order = pickle.load(sys.stdin.buffer)
    # The supervisor's two pipes move out of the way of whatever Keras reads or prints.
    lifeline, to_supervisor = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def report(answer: object) -> None:
        with to_supervisor:
            pickle.dump(answer, to_supervisor)

    _be_a_server(order, lifeline, report)
