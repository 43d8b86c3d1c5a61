"""`run` exits 0 only on evidence. Each test gives a real campaign one failing case."""

import contextlib
from dataclasses import replace
from pathlib import Path

import pytest
from typer import Exit

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.store import Store
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.cli import run
from kerasfuzz.fuzz.engine import engine
from kerasfuzz.fuzz.engine.pool import TaskLost
from kerasfuzz.triage.findings import Findings
from tests.campaigns import InlinePool, only

CASE = read_case(Path(__file__).parents[1] / "cases" / "take-negative-index.yaml")


class _Deserted(InlinePool):
    """Simulates a cluster whose only worker dies while it minimizes."""

    def submit(self, job, /, *arguments):
        if arguments[0] is not engine.investigate_cause:
            return super().submit(job, *arguments)
        self.size = 0
        return super().submit(_fail, TaskLost("gone"))


def _fail(error, *_):
    raise error


def _broken_minimizer(*_):
    raise ZeroDivisionError


@pytest.fixture
def night(workers, tmp_path, monkeypatch):
    def only_the_case(plan, *rest):
        plan.schedule.targets.clear()  # Nothing else is to be found.
        return engine.Engine(replace(plan, examples=[check]), *rest)

    def status(pool=InlinePool, **options):
        monkeypatch.setattr(run, "LocalPool", lambda _: pool())
        with pytest.raises(Exit) as ending:
            run.run(["torch"], ["numpy"], [CASE.target], out=tmp_path, no_seeds=True, **options)
        return ending.value.exit_code

    check = engine.Check(CASE, ["torch", "numpy"], ["errors", "values"])
    narrowed = only(workers, "torch", "numpy")
    monkeypatch.setattr(run, "Workers", lambda *_: contextlib.nullcontext(narrowed))
    monkeypatch.setattr(run, "Engine", only_the_case)
    return status


def test_a_fixed_finding_that_comes_back_is_news(night, tmp_path, monkeypatch):
    assert [night(fail_on_new=True), night(fail_on_new=True)] == [1, 0]
    [name] = Findings(tmp_path).reports
    Findings(tmp_path).change(name, status="fixed")
    assert night(fail_on_new=True) == 1
    assert Findings(tmp_path)[name].status == "regressed"


def test_a_failure_that_could_not_be_judged_is_kept_and_exits_3(night, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "investigate_cause", _broken_minimizer)
    with pytest.raises(ToolError, match="1 failure that no finding explains"):
        night(fail_on_new=True)
    assert Store(tmp_path / "pending").targets == [CASE.target]


def test_a_run_that_loses_all_its_workers_gives_up_and_exits_3(night, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "_UNSTAFFED_SECONDS", 0)
    with pytest.raises(ToolError, match="lost all its workers"):
        night(_Deserted)
    assert Store(tmp_path / "pending").targets == [CASE.target]
