"""Other systems' paths, forced on Linux. They are no substitute for running on those systems."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.triage.findings import Findings
from tests.executor.jobs import TIMEOUT, script, value
from tests.triage.samples import SCRIPT, made_up


@pytest.fixture(params=["darwin", "win32"])
def platform(request, monkeypatch):
    monkeypatch.setenv("KERASFUZZ_PLATFORM", request.param)
    # As psutil answers there.
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)


def test_deaths_say_where_and_the_next_script_runs(platform, quick_workers):
    def error_of(name):
        calling = script(f"import keras.src.ops; keras.src.ops.{name}()")
        error = quick_workers.run(calling, "numpy", timeout=0.5).error
        return error.type, error.message, error.stage, error.frames[-1].function

    assert error_of("abort") == ("Crash", "SIGABRT", "call", "abort")
    assert error_of("sleep") == ("Hang", "it gives no answer", "call", "sleep")
    repro = "import os; print(os.getppid()); raise SystemExit(3)"
    assert quick_workers.run_file(repro, "numpy") == (3, f"{os.getpid()}\n")  # It was not forked.


@pytest.mark.parametrize("platform", ["darwin", "linux", "win32"], indirect=True)
def test_a_child_that_outgrows_its_allowance_is_killed(platform, stand_in, monkeypatch):
    if os.environ["KERASFUZZ_PLATFORM"] == "win32":  # There, psutil's kill is its terminate.
        monkeypatch.setattr(psutil.Process, "kill", psutil.Process.terminate)
    growing = script("import time; x = np.ones(50 << 20, 'uint8'); time.sleep(3600)")
    with Workers(Setup(stand_in, growth=10 << 20), ["numpy"]) as workers:
        assert workers.run(growing, "numpy").error.type == "MemoryError"


def test_a_server_starts_behind_a_launcher_that_holds_its_pipes(stand_in, tmp_path, monkeypatch):
    # As the python.exe of a venv does on Windows.
    (launcher := tmp_path / "python").write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    with ThreadPoolExecutor() as threads, Workers(Setup(stand_in), ["numpy"]) as workers:
        assert threads.submit(value, workers, "1").result(TIMEOUT) == 1


def test_a_script_may_print_what_the_code_page_lacks(quick_workers, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # As on Windows.
    assert quick_workers.run_file("print('┏━┓')", "numpy") == (0, "┏━┓\n")


def test_a_command_prints_utf_8_to_a_pipe_of_another_code_page(kerasfuzz, tmp_path):
    Findings(tmp_path / "out").add(made_up("a", title="λ is wrong"), SCRIPT)
    done = kerasfuzz("triage", env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert "λ is wrong" in done.stdout


def test_the_executor_imports_without_what_windows_lacks():
    program = """
import multiprocessing.connection, multiprocessing.resource_tracker, os, signal, sys, tempfile
import psutil
sys.modules["resource"] = None
del os.fork, os.killpg, signal.SIGKILL, signal.SIGUSR1, signal.alarm, signal.pthread_sigmask
del multiprocessing.reduction.sendfds, multiprocessing.reduction.recvfds
sys.platform = "win32"
import kerasfuzz.fuzz.executor.platforms
sys.platform = "linux"  # Or the standard library would look for Windows's own modules.
import kerasfuzz.fuzz.cli.main, kerasfuzz.fuzz.engine.cluster
import kerasfuzz.fuzz.executor.worker.forkserver
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
