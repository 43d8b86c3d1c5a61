"""A run survives what happens to its workers, its files and itself. Each test injects the fault."""

import errno
import json
import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.store import case_files
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.table import EVERY_ORACLE
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.findings import Findings
from tests.campaigns import WatchedCampaign
from tests.programs import single

FAULTS = Path(__file__).parents[1] / "fixtures" / "worker_faults.py"
SOUND, MISSHAPEN = "worker_faults.Sound", "worker_faults.Misshapen"
# Only a cap, for a busy machine.
TIMEOUT = 400


@pytest.fixture(scope="module")
def workers():
    with Workers(Setup(imports=(str(FAULTS),), traces_edges=True), ["numpy"], timeout=3) as workers:
        yield workers


def trial_of(workers, name):
    case = single(workers.registry, f"worker_faults.{name}", x=Tensor((2, 3)))
    return Trial(Runner(workers, clean=["numpy"]), case, ["numpy"], Label("valid"))


def wait_until(condition, running=None):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert not (running and has_ended(running))
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("Segfaults", "crash", "SIGSEGV"),
        ("Aborts", "crash", "SIGABRT"),
        ("Hangs", "hang", "no answer"),
    ],
)
def test_a_dead_child_is_a_failure_that_says_where(workers, name, kind, words):
    [failure] = check(trial_of(workers, name))
    [error] = failure.errors
    assert (failure.kind, error.stage) == (kind, "call")
    assert words in error.message
    assert error.frames[-1].file == FAULTS.name
    assert trial_of(workers, "Sound").answering == ["numpy"]


@pytest.mark.parametrize("name", ["AllocatesTooMuch", "IsKilledForMemory"])
def test_running_out_of_memory_is_a_counted_skip(workers, name):
    trial = trial_of(workers, name)
    assert check(trial) == []
    assert trial.log.excused == {("out-of-memory", "numpy")}


def test_a_target_that_keeps_killing_workers_is_filed_and_set_aside(workers, tmp_path):
    campaign = WatchedCampaign(workers, tmp_path, ["worker_faults.Aborts"])
    campaign.run_until(lambda: campaign.notices and campaign.findings.reports)
    assert "worker_faults.Aborts keeps killing workers" in campaign.notices[0]
    assert campaign.schedule.targets == []
    assert [report.kind for report in campaign.findings.ranked()] == ["crash"]


def test_a_target_that_times_out_is_not_said_to_kill_workers(workers, tmp_path, monkeypatch):
    monkeypatch.setattr("kerasfuzz.fuzz.engine.tuning.MOST_DEATHS", 1)
    monkeypatch.setattr(workers, "timeout", 0.5)
    campaign = WatchedCampaign(workers, tmp_path, ["worker_faults.Hangs"])
    campaign.run_until(lambda: campaign.notices)
    assert "worker_faults.Hangs keeps running out of time" in campaign.notices[0]


def test_an_error_in_kerasfuzz_itself_is_logged_and_never_filed(workers, tmp_path, monkeypatch):
    broken = replace(EVERY_ORACLE["errors"], relations=lambda trial: {}["λ"])
    monkeypatch.setattr("io.text_encoding", lambda given, *_: given or "cp1252")  # As on Windows.
    monkeypatch.setitem(EVERY_ORACLE, "errors", broken)
    campaign = WatchedCampaign(workers, tmp_path, [SOUND])
    campaign.run_until(lambda: campaign.tally.counts["tool errors"] > 1)
    assert "an error in kerasfuzz itself" in campaign.notices[0]
    assert "KeyError: 'λ'" in (tmp_path / "errors.log").read_text("utf-8")
    assert not Findings(tmp_path).reports
    assert not list(case_files(tmp_path / "pending"))


def test_a_damaged_corpus_file_is_set_aside_and_named(workers, tmp_path):
    damaged = tmp_path / "corpus" / SOUND / "0123456789abcdef.yaml"
    damaged.parent.mkdir(parents=True)
    damaged.write_text("format: 1\ncall: {x: {tens")
    campaign = WatchedCampaign(workers, tmp_path, [SOUND])
    campaign.run_until(lambda: campaign.tally.counts["checks"])
    assert str(damaged) in campaign.notices[0]
    assert not damaged.exists()
    assert (tmp_path / "damaged" / damaged.name).read_text().endswith("{tens")


def test_a_full_disk_ends_the_run_with_a_message_and_nothing_damaged(
    workers, tmp_path, monkeypatch
):
    """Simulated: each file opened for writing in the folder is made, but leads to /dev/full."""
    stats = tmp_path / "stats.json"
    stats.write_text('{"probes": 7}')
    real_open = Path.open

    def open_on_a_full_disk(path, mode="r", *args, **options):
        if mode[0] in "wa" and path.is_relative_to(tmp_path):
            path.touch()
            path = Path("/dev/full")
        return real_open(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", open_on_a_full_disk)
    with pytest.raises(ToolError, match=r"cannot write .*: No space left on device"):
        WatchedCampaign(workers, tmp_path, [SOUND]).run_until(lambda: False)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [stats]
    assert stats.read_text() == '{"probes": 7}'


def test_a_read_only_folder_is_refused_with_a_message(tmp_path, monkeypatch):
    """Simulated, since permissions do not stop root."""

    def refuse(*args, **options):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    message = f"cannot write in {tmp_path}: Read-only file system"
    with monkeypatch.context() as patch, pytest.raises(ToolError, match=message):
        patch.setattr(os, "open", refuse)
        with exclusively(tmp_path):
            pass


@pytest.fixture
def start(tmp_path):
    """Starts a command in its own process group, as a shell does, with its own temporary folder."""
    started = []
    (tmp_path / "tmp").mkdir()

    def start(*command):
        environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
        process = psutil.Popen(command, cwd=tmp_path, env=environment, start_new_session=True)
        started.append(process)
        return process

    yield start
    for process in started:
        if not has_ended(process):
            process.kill()


def run_words(*targets):
    # Named once, the backend would be compared with a second copy of itself.
    backends = ["--backend", "numpy", "--against", "numpy", "--against", "numpy"]
    chosen = [f"--target={target}" for target in targets]
    return ["run", *backends, *chosen, "--import", str(FAULTS), "--jobs=1", "--seed=0"]


def start_run(start, *targets):
    return start(Path(sys.executable).with_name("kerasfuzz"), *run_words(*targets))


def end(process, number, tmp_path):
    """Signal its group, see that no process or temporary file is left, and return its status."""
    process.suspend()  # So that it starts nothing while we look.
    family = process.children(recursive=True)
    assert family
    os.killpg(process.pid, number)
    process.resume()
    status = process.wait(TIMEOUT)
    wait_until(lambda: all(map(has_ended, family)))
    assert not list((tmp_path / "tmp").glob("kerasfuzz-*"))
    return status


def test_a_killed_run_leaves_whole_files_and_the_next_resumes(start, kerasfuzz, tmp_path):
    out = tmp_path / "out"
    first = start_run(start, MISSHAPEN)
    report = wait_until(lambda: Findings(out).ranked(), first)[0]
    assert kerasfuzz("mark", report.id, "ignored", "a fixture").returncode == 0
    assert end(first, signal.SIGKILL, tmp_path) == -signal.SIGKILL

    corpus = {path: read_case(path) for path in case_files(out / "corpus")}
    assert corpus
    assert not Findings(out).unreadable
    files = {path.name for path in (out / "findings" / report.id).iterdir()}
    assert files >= {"report.yaml", "case.yaml", "repro.py", "issue.md"}

    second = start_run(start, MISSHAPEN, SOUND)
    wait_until((out / "corpus" / SOUND).exists, second)
    assert end(second, signal.SIGTERM, tmp_path) == 130
    assert kerasfuzz(*run_words(MISSHAPEN), "--executions=300").returncode == 0
    resumed = Findings(out)[report.id]
    assert (resumed.status, resumed.hits > report.hits) == ("ignored", True)
    assert report.id not in json.loads((out / "stats.json").read_text())["new"]
    assert corpus.items() <= {path: read_case(path) for path in case_files(out / "corpus")}.items()


def test_a_second_run_is_refused_and_ctrl_c_saves_the_first(start, kerasfuzz, tmp_path):
    first = start_run(start, SOUND)
    wait_until((tmp_path / "out" / "corpus").exists, first)
    second = kerasfuzz(*run_words(SOUND), timeout=TIMEOUT)
    assert second.returncode == 2
    assert "another kerasfuzz run is using out" in second.stderr
    assert end(first, signal.SIGINT, tmp_path) == 130
    assert json.loads((tmp_path / "out" / "stats.json").read_text())["probes"] > 0
