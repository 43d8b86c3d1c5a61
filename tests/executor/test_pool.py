"""Jobs in local processes, and the fork servers that they share."""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from kerasfuzz.fuzz.engine.pool import LocalPool, TaskLost
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers, WorkersClosed
from tests.executor import jobs
from tests.executor.jobs import TIMEOUT, announced, has_ended, script, value, wait_until


@pytest.fixture(autouse=True)
def quick_imports(stand_in, monkeypatch):
    monkeypatch.syspath_prepend(stand_in)
    monkeypatch.setenv("PYTHONPATH", stand_in, prepend=os.pathsep)


@pytest.fixture
def pool():
    pool = LocalPool(2)
    yield pool
    pool.shutdown(cancel_futures=True)


def test_job_processes_share_one_server_and_keep_their_children(quick_workers, stand_in):
    nested = {"workers": [quick_workers]}
    with LocalPool(1) as one, LocalPool(1) as two, Workers(Setup(stand_in), ["numpy"]) as other:
        racing = [each.submit(jobs.lineage, nested) for each in (one, two)]
        first, second = (each.result() for each in racing)
        here = jobs.lineage(nested)
        assert [len(set(pids)) for pids in zip(first, second, here, strict=True)] == [3, 3, 1]
        assert one.submit(jobs.lineage, nested).result() == first
        assert one.submit(jobs.lineage, {"workers": [other]}).result()[2] != first[2]
    assert value(quick_workers, "os.getppid()", clean=True) == first[2]


def test_a_handle_unpickles_to_one_object_and_threads_get_a_child_each(quick_workers):
    assert pickle.loads(pickle.dumps(quick_workers)) is quick_workers
    with ThreadPoolExecutor(1) as thread:
        theirs = thread.submit(value, quick_workers, "os.getpid()").result()
        assert theirs != value(quick_workers, "os.getpid()")


def test_closing_ends_a_script_that_a_job_is_running(pool, quick_workers, tmp_path):
    code = f"import time; open({str(tmp_path / 'running')!r}, 'w'); time.sleep(3600)"
    running = pool.submit(Workers.run, quick_workers, script(code), "numpy", timeout=TIMEOUT)
    wait_until((tmp_path / "running").exists)
    quick_workers.close()
    with pytest.raises(WorkersClosed):
        running.result()
    with pytest.raises(WorkersClosed):
        value(quick_workers, "1")


def test_a_killed_process_costs_only_its_task(pool, tmp_path):
    doomed, spared = (pool.submit(jobs.announce_and_sleep, tmp_path / name) for name in "ab")
    announced(tmp_path / "b").send_signal(signal.SIGINT)
    announced(tmp_path / "a").kill()
    assert isinstance(doomed.exception(), TaskLost)
    assert pool.submit(abs, -1).result() == 1
    assert not spared.done()


def test_an_error_comes_with_its_traceback_and_nothing_is_printed(pool, capfd):
    pool.submit(print, "noise", flush=True).result()
    error = pool.submit(jobs.burn, "text").exception()
    assert isinstance(error, TypeError)
    assert "in burn" in error.__notes__[0]
    assert capfd.readouterr() == ("", "")


def test_cancelling_ends_running_and_waiting_jobs(pool, tmp_path):
    *running, waiting = (pool.submit(jobs.announce_and_sleep, tmp_path / name) for name in "abc")
    processes = [announced(tmp_path / name) for name in "ab"]
    pool.shutdown(wait=False, cancel_futures=True)
    assert all(map(has_ended, processes))
    assert waiting.cancelled()
    assert [type(each.exception()) for each in running] == [TaskLost, TaskLost]


def test_cpu_time_counts_jobs_and_children_after_they_end(pool, quick_workers):
    burning = script("import time\nwhile time.process_time() < 0.3: pass")
    pool.submit(value, quick_workers, "1").result()
    before = pool.cpu_seconds()
    pool.submit(jobs.burn, 0.3).result()
    pool.submit(Workers.run, quick_workers, burning, "numpy", clean=True).result()
    quick_workers.run(burning, "numpy")
    pool.shutdown()
    quick_workers.close()
    assert pool.cpu_seconds() - before > 0.8


def test_cpu_time_counts_a_process_whose_parent_was_killed(pool):
    burning = "import time; input()\nwhile time.process_time() < 0.5: pass\nprint(); input()"
    starting = f"import subprocess, sys; subprocess.call([sys.executable, '-uc', {burning!r}])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with psutil.Popen([sys.executable, "-c", starting], **pipes) as parent:
        wait_until(parent.children)
        before = pool.cpu_seconds()
        parent.kill()
        parent.wait()
        parent.stdin.write(b"\n")
        parent.stdout.readline()
        assert pool.cpu_seconds() - before > 0.4
        parent.stdin.write(b"\n")


def test_the_child_of_a_killed_job_is_ended_in_mid_script(quick_workers, tmp_path):
    announcing = f"import os; open('{tmp_path}/a', 'w').write(str(os.getpid()))"
    hanging = script(f"{announcing}; os.rename('{tmp_path}/a', '{tmp_path}/b')\nwhile True: pass")
    with LocalPool(1) as pool:
        job = pool.submit(os.getpid).result()
        lost = pool.submit(Workers.run, quick_workers, hanging, "numpy", timeout=TIMEOUT)
        child = announced(tmp_path / "b")
        os.kill(job, signal.SIGKILL)
        assert isinstance(lost.exception(), TaskLost)
        wait_until(lambda: value(quick_workers, "1", clean=True) and has_ended(child))


_OWNER = """
import sys, time
from kerasfuzz.fuzz.engine.pool import LocalPool
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
workers = Workers(Setup(sys.argv[1]), ["numpy"])
workers.warm_up()
repro = f"import sys, time; open({sys.argv[2]!r}, 'w').write(sys.argv[0]); time.sleep(3600)"
LocalPool(1).submit(Workers.run_file, workers, repro, "numpy").result()
"""


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_nothing_outlives_a_killed_owner(stand_in, tmp_path, platform):
    running = tmp_path / "running"
    command = [sys.executable, "-c", _OWNER, stand_in, running]
    variables = os.environ | {"KERASFUZZ_PLATFORM": platform}
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE) as owner:
        wait_until(lambda: owner.poll() or (running.exists() and running.read_text()))
        family = psutil.Process(owner.pid).children(recursive=True)
        owner.kill()
        assert owner.stderr.read() == b""
    wait_until(lambda: all(map(has_ended, family)))
    assert not Path(running.read_text()).parents[2].exists()
