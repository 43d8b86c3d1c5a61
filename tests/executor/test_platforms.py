"""Other systems' paths, forced on Linux. They are no substitute for running on those systems."""

import subprocess
import sys

import psutil
import pytest

from tests.executor.jobs import script, value


@pytest.fixture(params=["linux", "darwin", "win32"])
def platform(request, monkeypatch):
    monkeypatch.setenv("KERASFUZZ_PLATFORM", request.param)
    if request.param != "linux":  # As psutil answers there.
        monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    return request.param


def test_deaths_say_where_and_the_next_script_runs(platform, quick_workers):
    def error_of(name):
        calling = script(f"import keras.src.ops; keras.src.ops.{name}()")
        error = quick_workers.run(calling, "numpy", patience=0.5).error
        return error.type, error.message, error.stage, error.frames[-1].function

    assert error_of("abort") == ("Crash", "SIGABRT", "call", "abort")
    assert error_of("sleep") == ("Hang", "it gives no answer", "call", "sleep")
    is_forked = value(quick_workers, "os.getppid()") != psutil.Process().pid
    assert is_forked == (platform == "linux")
    assert quick_workers.run_file("print('said'); raise SystemExit(3)", "numpy") == (3, "said\n")


def test_the_executor_imports_without_what_windows_lacks():
    program = """
import asyncio, multiprocessing.connection, multiprocessing.resource_tracker
import os, signal, sys, filelock, numpy, psutil
import concurrent.futures.thread, fuzz.targets.registry, uuid
sys.platform, sys.modules["resource"] = "win32", None
del os.fork, os.killpg, signal.SIGKILL, signal.SIGUSR1, signal.alarm, signal.pthread_sigmask
del multiprocessing.reduction.sendfds, multiprocessing.reduction.recvfds
import fuzz.engine.cluster, fuzz.executor.worker.forkserver
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
