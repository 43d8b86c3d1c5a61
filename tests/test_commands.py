"""The commands of the morning after, against real Keras on the numpy backend."""

import contextlib
import json
import math
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.yaml_form import parse_case
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.main import main
from kerasfuzz.fuzz.cli.summary import say_summary
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes import doctor
from kerasfuzz.fuzz.modes.conformance import write_conformance
from kerasfuzz.triage.findings import Findings
from tests.triage.samples import folder_with, hostile, made_up, snapshot

CASES = Path(__file__).parent / "cases"
MASK, BLOATED = CASES / "batchnorm-mask.yaml", CASES / "batchnorm-mask-bloated.yaml"
MISSPELT = "{object: keras.losses.MeanSquaredError, init: {reduction: mena}}"
PASSING = CASES / "argsort-ties.yaml"


@pytest.fixture(scope="module")
def numpy_workers():
    with Workers(Setup(), ["numpy"]) as workers:
        yield workers


def exit_status(workers, *words):
    """Runs a command in this process, on a worker that is already warm."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr(options, "open_workers", lambda *_: contextlib.nullcontext(workers))
        patch.setattr("signal.signal", lambda *_: None)
        patch.setattr(sys, "argv", ["kerasfuzz", *map(str, words)])
        main()
    return ending.value.code


@pytest.fixture
def warm(numpy_workers, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *words: subprocess.CompletedProcess(
        words, exit_status(numpy_workers, *words), *capsys.readouterr()
    )


@pytest.fixture(scope="module")
def triaged(numpy_workers, tmp_path_factory):
    out = tmp_path_factory.mktemp("triaged")
    assert exit_status(numpy_workers, "triage", BLOATED, MASK, PASSING, "--out", out) == 0
    return out


@pytest.fixture
def finding(triaged, tmp_path):
    """The real BatchNormalization finding, in this test's own `out`."""
    (report,) = Findings(shutil.copytree(triaged, tmp_path / "out")).ranked()
    return report


def assert_one_line(done, status, *words):
    assert done.returncode == status
    (line,) = done.stderr.splitlines()
    assert line.startswith("error: ") and all(word in line for word in words)


def test_a_bloated_case_is_minimized(warm, numpy_workers):
    done = warm("minimize", BLOATED)
    program = parse_case(done.stdout.encode())
    case = Call.at(program, program.calls[0], numpy_workers.registry.catalog)
    assert done.returncode == 0 and case.args["training"] is True
    assert set(case.init) <= {"center", "scale"}
    for name, limit in (("inputs", (2, 3)), ("mask", (4,))):
        assert case.args[name].rank <= len(limit) and 0 < case.args[name].size <= math.prod(limit)


def test_the_bloated_and_the_small_case_are_one_finding(finding, tmp_path):
    assert (finding.kind, finding.status, finding.hits) == ("leak", "new", 2)
    assert finding.original["call"]["inputs"] == {"tensor": [6, 7, 5, 9]}
    lines = Findings(tmp_path / "out").repro(finding).splitlines()
    assert len(lines) < 25


def test_the_exported_test_fails_on_the_bug(warm, finding, tmp_path):
    assert "github.com/keras-team/keras/issues?q=" in warm("issue", finding.id, "--pytest").stdout
    (test,) = tmp_path.glob("out/findings/*/test_*.py")
    variables = {name: value for name, value in os.environ.items() if name != "KERAS_BACKEND"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--tb=line", test],
        env=variables | {"KERAS_HOME": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "1 failed" in done.stdout
    assert finding.results["numpy"].error.message.splitlines()[0] in done.stdout


def test_after_filing_a_case_the_next_step_is_its_finding(warm, tmp_path):
    warm("triage", CASES.parents[1] / "corpus/regressions/leaky-relu-steep-slope.yaml")
    done = warm("triage", MASK)
    _, second = Findings(tmp_path / "out").ranked()
    assert f"filed as {second.id}" in done.stdout and f"issue {second.id}" in done.stdout


def test_marks_and_edited_drafts_survive_triage(warm, finding, tmp_path):
    draft = tmp_path / "out/findings" / finding.id / "issue.md"
    draft.write_text("My words.")
    assert warm("mark", finding.id, "filed", "https://example.org/1").returncode == 0
    assert "Not listed: 1 filed" in warm("triage", MASK).stdout
    assert "My words." in warm("issue", finding.id).stdout
    assert Findings(tmp_path / "out")[finding.id].url == "https://example.org/1"
    warm("mark", finding.id, "new")
    report = Findings(tmp_path / "out")[finding.id]
    assert (report.status, report.url, draft.read_text()) == ("new", None, "My words.")


def test_replay_prints_a_json_line_a_case_and_bad_input_wins(warm, tmp_path):
    (tmp_path / "broken.yaml").write_text("call: [")
    done = warm("replay", MASK, "broken.yaml", PASSING, "--backend", "numpy", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    leak = {"kind": "leak", "target": "keras.layers.BatchNormalization", "backends": ["numpy"]}
    assert [(line["case"], line["outcome"], line["findings"]) for line in lines] == [
        (str(MASK), "finding", [leak]),
        ("broken.yaml", "error", []),
        (str(PASSING), "pass", []),
    ]
    assert_one_line(done, 2, "broken.yaml", "line")


@pytest.mark.parametrize(
    ("rest", "word"),
    [
        ("init: {units: -1}", "units"),
        (f"init: {{units: 2}}, train: {{loss: {MISSPELT}, y: {{tensor: [2, 2]}}}}", "mena"),
    ],
)
def test_replay_shows_why_keras_refused_a_case_that_passes(warm, tmp_path, rest, word):
    text = f"{{target: keras.layers.Dense, call: {{inputs: {{tensor: [2, 3]}}}}, {rest}}}"
    (tmp_path / "case.yaml").write_text(text)
    (line,) = warm("replay", "case.yaml").stdout.splitlines()
    assert line.startswith("pass") and word in line.partition("refused on numpy: ValueError")[2]
    assert word in json.loads(warm("replay", "case.yaml", "--json").stdout)["refused"]["numpy"]


def scored_on(labels):
    return f"""
steps:
  - {{let: x, value: {{tensor: [1, 1], values: [1]}}}}
  - {{let: dense, new: keras.layers.Dense, args: {{units: 1}}}}
  - {{let: out, call: dense, args: {{inputs: {{ref: x}}}}}}
  - {{let: model, model: {{inputs: {{ref: x}}, outputs: {{ref: out}}}}}}
  - {{call: model.compile, args: {{loss: mse}}}}
  - {{call: model.test_on_batch, args: {{x: {{ref: x}}, y: {labels}}}}}
"""


# Keras trips over labels in a dict, and refuses an empty list of them by a `raise` of its own.
DYING, REFUSED = scored_on("{dict: {a: {tensor: [], values: [1]}}}"), scored_on("[]")


def test_a_case_that_dies_by_accident_is_a_leak_until_it_is_refused(warm, numpy_workers, tmp_path):
    (tmp_path / "case.yaml").write_text(DYING)
    done = warm("replay", "case.yaml")
    assert done.returncode == 1 and "leak in " in done.stdout and "refused" not in done.stdout

    warm("triage", "case.yaml")
    (report,) = Findings(tmp_path / "out").ranked()
    assert (report.kind, report.validity, report.status) == ("leak", "unknown", "new")
    assert "now marked" not in warm("replay", report.id).stdout
    repro = Findings(tmp_path / "out").repro(report)
    refused = re.sub(r'{"a": .*}', "[]", repro)
    assert refused != repro and numpy_workers.run_file(refused, "numpy")[0] == 0
    (tmp_path / "case.yaml").write_text(REFUSED)
    assert warm("replay", "case.yaml").stdout.startswith("pass")


def test_replay_marks_nothing_fixed_while_its_case_dies_by_accident(warm, finding, tmp_path):
    (tmp_path / "out/findings" / finding.id / "case.yaml").write_text(DYING)
    assert warm("replay", finding.id).returncode == 1
    assert Findings(tmp_path / "out").find(finding.id).status == "new"


def test_a_passing_case_closes_no_finding_whose_like_still_fails(warm, finding, tmp_path):
    (tmp_path / "out/findings" / finding.id / "case.yaml").write_text(PASSING.read_text())
    done = warm("replay", finding.id)
    assert done.returncode == 1 and "partly fixed" in done.stdout
    assert Findings(tmp_path / "out")[finding.id].status == "new"


def test_replay_of_several_findings_ends_in_a_summary(warm, finding, tmp_path):
    """Made-up findings of a sound op stand for one that is fixed."""
    findings, case = Findings(tmp_path / "out"), {"format": 1, "target": "keras.ops.sin"}
    case |= {"call": {"x": {"tensor": [2]}}}
    of_sin = {"target": "keras.ops.sin", "backends": ["numpy"], "oracle": "values"}
    findings.add(made_up("mended", case=case, original=case, **of_sin), "")
    findings.change(finding.id, status="fixed")
    done = warm("replay", "out/findings")
    assert done.stdout.splitlines()[-1] == "1 fixed, 0 partly fixed, 1 still failing, 0 new"
    statuses = {x.id: x.status for x in Findings(tmp_path / "out").ranked()}
    assert (done.returncode, statuses) == (1, {"mended": "fixed", finding.id: "regressed"})


@pytest.mark.parametrize(("source", "out"), [("old", "out"), ("out", "old")])
def test_merge_matches_another_releases_finding_by_replay(warm, finding, tmp_path, source, out):
    """The other release is simulated: a real case under a made-up version and signature."""
    case = {"case": finding.original, "environment": {"keras": "3.0.0"}}
    folder_with(
        tmp_path / "old", finding.model_copy(update={"id": "old", "signatures": ["old"], **case})
    )
    untouched = snapshot(tmp_path / source)
    assert "replayed" in warm("merge", source, "--out", out).stdout
    (report,) = Findings(tmp_path / out).ranked()
    assert {report.id, *report.aliases} == {"old", finding.id}
    once = snapshot(tmp_path / out)
    assert "replayed" not in warm("merge", source, "--out", out).stdout
    assert (snapshot(tmp_path / source), snapshot(tmp_path / out)) == (untouched, once)


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["minimize", PASSING], 2, "passes on numpy"),
        (["minimize", "broken.yaml"], 2, "broken.yaml: line"),
        (["triage", "broken.yaml"], 2, "broken.yaml: line"),
        (["replay", "misspelt.yaml"], 2, "did you mean keras.layers.Dense?"),
        (["replay", "gone.yaml"], 2, "no such file"),
        (["replay", "empty"], 3, "nothing ran"),
        (["issue", "gone"], 2, "no finding gone"),
        (["issue"], 2, "--all"),
        (["mark", "any", "filde"], 2, "did you mean filed?"),
        (["mark", "any", "filed"], 2, "needs the url"),
        (["report", "--out", "gone"], 2, "--out gone: no such folder"),
        (["triage", "--out", "gone"], 2, "--out gone: no such folder"),
        (["issue", "--all", "--out", "gone"], 2, "--out gone: no such folder"),
        (["mark", "any", "new", "--out", "gone"], 2, "--out gone: no such folder"),
        (["expected", "--out", "gone"], 2, "--out gone: no such folder"),
        (["coverage", "--out", "gone"], 2, "no corpus"),
        (["prune", "--out", "gone"], 2, "no corpus"),
        (["prune", "--to", "."], 2, "holds no cases"),
        (["diff", "--base", "nowhere", "--head", "3.5.0"], 2, "--base nowhere:"),
        (["diff", "--base", keras_folder(Setup()), "--head", "nowhere"], 2, "--head nowhere:"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(warm, tmp_path, words, status, cause):
    (tmp_path / "broken.yaml").write_text("call: [")
    (tmp_path / "misspelt.yaml").write_text("{target: keras.layers.Dnese, call: {}}")
    (tmp_path / "empty").mkdir()
    (tmp_path / "out").mkdir()
    assert_one_line(warm(*words), status, cause)


def test_a_misspelt_backend_gets_a_hint(warm):
    assert_one_line(warm("run", "--backend", "troch"), 2, "did you mean torch?")


@pytest.mark.parametrize("words", [["triage"], ["issue", "hostile"]])
def test_hostile_text_does_not_steer_the_terminal(warm, tmp_path, words):
    folder_with(tmp_path / "out", hostile())
    printed = warm(*words).stdout
    assert "red" in printed.partition("[red]")[2]
    assert all(character.isprintable() for character in printed.replace("\n", ""))


def test_a_crash_draft_comes_with_a_warning(warm, tmp_path):
    folder_with(tmp_path / "out", made_up("abort", kind="crash"))
    assert "private" in warm("issue", "--all").stderr


def test_a_run_in_which_nothing_ran_exits_3_and_leaves_the_stats(warm, tmp_path):
    (tmp_path / "out").mkdir()
    (stats := tmp_path / "out/stats.json").write_text('{"checks": 7}')
    done = warm("run", "--time", "0", "--target", "keras.ops.sin", "--backend", "numpy")
    assert (done.returncode, stats.read_text()) == (3, '{"checks": 7}')
    assert "nothing ran" in done.stderr


def test_ignoring_a_filed_finding_keeps_its_url(warm, tmp_path):
    folder_with(tmp_path / "out", made_up("one", status="filed", url="https://example.org/1"))
    assert warm("mark", "one", "ignored", "Will not be fixed.").returncode == 0
    report = Findings(tmp_path / "out")["one"]
    assert (report.status, report.url) == ("ignored", "https://example.org/1")
    assert report.reason == "Will not be fixed."


def test_issue_goes_on_past_a_missing_repro(warm, tmp_path):
    folder_with(tmp_path / "out", made_up("first"), made_up("second"))
    (tmp_path / "out/findings/first/repro.py").unlink()
    done = warm("issue", "--all")
    assert_one_line(done, 2, "first/repro.py")
    assert "second/issue.md" in done.stdout


@pytest.mark.slow
def test_doctor_runs_a_case_and_names_the_tracer(warm, numpy_workers, monkeypatch):
    monkeypatch.setattr(doctor, "Workers", lambda *_: contextlib.nullcontext(numpy_workers))
    monkeypatch.setattr(doctor, "available_tracer", lambda: "sys.monitoring")
    done = warm("doctor", "--backend", "numpy")
    rows = {name: rest for name, *rest in map(str.split, done.stdout.splitlines())}
    assert (done.returncode, rows["numpy"][0]) == (0, "ok")
    assert rows["tracer"][:2] == ["ok", "sys.monitoring,"]


def test_the_conformance_table_lists_the_worst_first(tmp_path):
    made_up_counts = {("a", "plug", "pass"): 2, ("b", "plug", "pass"): 1, ("b", "plug", "error"): 3}
    tally = Tally(conformance=Counter({**made_up_counts, ("c", "jax", "wrong"): 1}))
    write_conformance(tally, "plug", tmp_path / "table.md")
    rows = (tmp_path / "table.md").read_text().splitlines()[2:]
    assert rows == ["| b | 0 | 3 | 0 | 1 |", "| a | 0 | 0 | 0 | 2 |"]


def test_the_summary_counts_new_findings_that_were_joined_once(tmp_path, capsys):
    stand_in_engine = SimpleNamespace(
        tally=Tally(new={"kept": 1.0, "joined": 2.0}),
        findings=folder_with(tmp_path, made_up("kept", aliases=["joined"])),
        plan=SimpleNamespace(out=tmp_path),
        schedule=SimpleNamespace(backends=[]),
    )
    say_summary(stand_in_engine)
    assert f"1 finding in {tmp_path / 'findings'}, 1 new." in capsys.readouterr().out


def test_replay_says_which_key_was_read_as_text(warm, tmp_path):
    (tmp_path / "case.yaml").write_text(
        "{target: Dense, init: {units: two}, call: {inputs: {tensor: [2, 3]}}}"
    )
    assert "init.units was read as text" in warm("replay", "case.yaml").stdout
    assert json.loads(warm("replay", "case.yaml", "--json").stdout)["as_text"] == [
        "init.units was read as text"
    ]
