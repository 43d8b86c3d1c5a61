"""The benchmark's judging and figures, on made-up scripts and a made-up clone."""

import subprocess
from pathlib import Path

import pytest

from benchmarks.past_bugs import trees as trees_module
from benchmarks.past_bugs.bugs import Bug, changed_functions, mended_functions, read_bugs
from benchmarks.past_bugs.figures import by_area, curve, found_bugs, minute_filed, tables, totals
from benchmarks.past_bugs.judging import Judgement, judge, scripts_in
from benchmarks.past_bugs.trees import Trees
from kerasfuzz.fuzz.executor.clone import Clone
from tests.triage.samples import folder_with, made_up, snapshot

BUGS = A, B, C, D, E = [*(Bug(x, "ops") for x in "abc"), *(Bug(x, "layers") for x in "de")]


def judged(**fails):
    """Each script comes with the test of whether it fails, given the bugs that are present."""

    def failing(present, scripts):
        return {script for script in scripts if fails[script.name](set(present))}

    return judge(BUGS, [Path(name) for name in fails], failing)


def test_the_list_names_each_fix_once():
    assert len({bug.fix for bug in read_bugs()}) == len(read_bugs()) == 79


@pytest.mark.parametrize("bug", BUGS)
def test_a_script_shows_the_one_bug_that_fails_it(bug):
    shown = {each: [] for each in BUGS} | {bug: [Path("script")]}
    assert judged(script=lambda present: bug in present) == Judgement(shown, [], [])


def test_a_script_that_fails_on_the_base_commit_shows_no_bug():
    judgement = judged(script=lambda present: True)
    assert judgement.live == [Path("script")] and not any(judgement.shown.values())


@pytest.mark.parametrize(
    "fails",
    [lambda x: False, lambda x: {A, C} <= x, lambda x: {A, B} & x, lambda x: {B, E} & x],
    ids=["never", "needs two", "spells a third", "spells none"],
)
def test_a_script_that_no_one_bug_explains_shows_none(fails):
    judgement = judged(script=fails)
    assert judgement.unexplained == [Path("script")] and not any(judgement.shown.values())


def test_every_case_of_a_finding_is_judged_and_its_regression_test_is_not(tmp_path):
    folder_with(tmp_path, made_up("a"))
    for name in (".member-1.py", "test_a.py"):
        (tmp_path / "findings/a" / name).touch()
    assert [path.name for path in scripts_in(tmp_path)] == [".member-1.py", "repro.py"]


def test_a_function_is_changed_by_its_code_and_not_by_its_words():
    before = "def f():\n  'Old.'\n  return 1\nclass A:\n  def g(self):\n    def h(): return 1"
    after = "def f():\n  'New.'\n  return 1\nclass A:\n  def g(self):\n    def h(): return 2"
    assert changed_functions(before, f"{after}\n  def added(self): pass") == {"A.g", "A.added"}


def test_fixes_are_undone_newest_first_in_a_copy_and_the_clone_is_only_read(tmp_path, monkeypatch):
    source = tmp_path / "clone/keras/src/ops.py"
    source.parent.mkdir(parents=True)
    clone = Clone(tmp_path / "clone")
    subprocess.run(["git", "init", "-q", tmp_path], check=True)  # The copies lie inside this one.
    clone.git("init")

    def commit(number):
        source.write_text(f"def f():\n    return {number}\n")
        source.with_name("ops_test.py").write_text(f"def test_{number}(): pass\n")
        clone.git("add", ".")
        author = ("-c", "user.name=A", "-c", "user.email=a@example.org")
        clone.git(*author, "commit", "-m", "Fix", GIT_COMMITTER_DATE=f"202{number}-01-01T00:00:00")
        return Bug(clone.git("rev-parse", "HEAD").strip(), "ops")

    _, first, second = map(commit, range(3))
    monkeypatch.setattr(trees_module, "BASE", second.fix)
    before, trees = snapshot(clone.path), Trees(clone, tmp_path / "scratch")
    for bugs, number in (([first, second], 0), ([second], 1), ([], 2)):
        with trees.having(bugs) as tree:
            assert f"return {number}" in (tree / "keras/src/ops.py").read_text()
    assert mended_functions(clone, first) == {("keras/src/ops.py", "f")}
    assert snapshot(clone.path) == before
    assert [path.name for path in (tmp_path / "scratch").iterdir()] == ["base"]


def stats_of(new, *earlier):
    """Ten minutes by the clock, and twenty of CPU."""
    last = {"seconds": 600, "cpu_seconds": 1200}
    return last | {"new": new, "runs": [*({"cpu_seconds": x} for x in earlier), last]}


def test_times_by_the_clock_become_cpu_minutes_after_those_of_earlier_runs():
    assert minute_filed(stats_of({"a": 150}), "a") == 5
    assert [minute_filed(stats_of({"a": 150}, 180), name) for name in ("a", "older")] == [8, 3]


def test_the_figures_of_a_campaign(tmp_path):
    def finding(name, *functions):
        return made_up(
            name, suspects=[{"file": "a.py", "function": x, "line": 1} for x in functions]
        )

    reports = finding("a1", "f"), finding("a2", "g", "f"), finding("b", "x"), finding("live")
    findings = folder_with(tmp_path, *reports)
    shown = {
        A: ["a1/repro.py", "a2/repro.py"],
        B: ["b/repro.py"],
        C: [],
        D: ["live/.merged-d/repro.py"],
        E: [],
    }
    scripts = {bug: [findings.folder / x for x in names] for bug, names in shown.items()}
    judgement = Judgement(scripts, [findings.folder / "live/repro.py"], [])
    stats = stats_of({"live": 3, "a2": 45, "a1": 400, "b": 120, "d": 540})
    mended = {A: {("a.py", "f")}, B: {("a.py", "g"), ("b.py", "x")}, D: set()}
    found = found_bugs(judgement, findings, stats, mended)

    assert by_area(BUGS, found) == {"ops": "2 of 3 (67%)", "layers": "1 of 2 (50%)"}
    assert curve(found, 20) == {"1": 0, "2": 1, "5": 2, "10": 2, "15": 2, "20.0": 3}
    assert totals(judgement, found, 20) == {
        "bugs found": "3 of 5 (60%)",
        "CPU-minutes": "20.0",
        "bugs a CPU-hour": "9.00",
        "bugs that lead a finding": "2 of 3 (67%)",
        "findings for each of those": "1.50",
        "findings for each function that a fix mends": "1.50",
        "the first suspect is right": "1 of 3 (33%)",
        "one of the first three is": "2 of 3 (67%)",
        "scripts that fail on the base commit too": 1,
        "scripts that no one bug explains": 0,
    }
    assert "| a | ops | 1.5 | a1, a2 |" in tables(judgement, found, 20)
    mended[A].add(("a.py", "g"))
    assert [each.findings_due for each in found] == [2, 1, 0]


def test_a_campaign_that_found_nothing_has_figures_too():
    assert "| bugs found | 0 of 5 (0%) |" in tables(judged(), [], 0.5)
