"""Scripts, jobs and waits that these tests share. Job processes import the jobs from here."""

import os
import time
from pathlib import Path

import psutil

from kerasfuzz.corpus.script import Script, Statement

# Only a cap, for a busy machine.
TIMEOUT = 300


def script(code, *returns):
    return Script((Statement("call", code),), returns)


def value(workers, expression, backend="numpy", **options):
    outcome = workers.run(script(f"import os; y = {expression}", "y"), backend, **options)
    assert outcome.error is None
    return outcome.values["y"][0].data.item()


def lineage(nested):
    """Return the pids of this job's process, its child, and the child's fork server."""
    [workers] = nested["workers"]
    return os.getpid(), value(workers, "os.getpid()"), value(workers, "os.getppid()")


def announce_and_sleep(file):
    Path(f"{file}.partial").write_text(str(os.getpid()))
    Path(f"{file}.partial").rename(file)
    time.sleep(2 * TIMEOUT)


def announced(file):
    wait_until(file.exists)
    return psutil.Process(int(file.read_text()))


def burn(seconds):
    started = time.process_time()
    while time.process_time() - started < seconds:
        pass


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
