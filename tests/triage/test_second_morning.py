"""Ranking, filters and baselines, on made-up findings."""

import json

import pytest
from typer.testing import CliRunner

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.cli.main import app
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.harm import harm, ranked
from tests.triage.samples import folder_with, made_up

RAISES = {"jax": {"error": {"type": "ValueError", "message": "no", "traceback": ""}}}
ESCAPING = json.dumps({"format": 1, "findings": [made_up("../a").cause.model_dump()]})
LOUD = {"kind": "backend-error", "results": RAISES}


@pytest.mark.parametrize(
    ("worse", "milder", "reason"),
    [
        ({}, LOUD, "raises, ordinary input"),
        ({}, {"trigger": ["dtype: half"]}, "silent, needs half precision"),
        ({}, {"trigger": [f"{x}: given" for x in "abc"]}, "silent, needs several options"),
        (LOUD, {"undecided": True}, "silent, undecided, ordinary input"),
        ({"kind": "static-shape"}, LOUD, "raises, ordinary input"),
        (LOUD, {"backends": ["numpy"]}, "silent, ordinary input, only on numpy"),
        (LOUD | {"status": "regressed"}, {}, "silent, ordinary input"),
        (LOUD | {"broken_by": "a commit"}, {}, "silent, ordinary input"),
        (LOUD, {"kind": "leak", "validity": "invalid"}, "raw error, invalid input"),
    ],
)
def test_findings_rank_by_harm_and_say_why(worse, milder, reason):
    assert [x.id for x in ranked([made_up("a", **milder), made_up("b", **worse)])] == ["b", "a"]
    assert harm(made_up("a", **milder)).reason == reason


def test_a_further_finding_in_one_function_waits_for_those_in_others():
    place = {"suspects": [{"file": "keras/src/losses/losses.py", "function": "tversky", "line": 1}]}
    reports = [made_up("a", **place), made_up("b", **place), made_up("c", **LOUD)]
    assert [each.id for each in ranked(reports)] == ["a", "c", "b"]


@pytest.fixture
def command(tmp_path):
    folder_with(
        tmp_path,
        made_up("old", backends=["torch:cuda"]),
        made_up("fresh", targets=["keras.ops.fresh", "keras.layers.Fresh"], **LOUD),
        made_up("leak", kind="leak", validity="invalid"),
        made_up("done", status="filed", url="https://example.org/1"),
    )
    Tally(new={"fresh": 3.0}).save(tmp_path, {})

    def run(*words):
        words = [*map(str, words), "--out", str(tmp_path)]
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    return run


def listed(command, *filters):
    return [json.loads(line)["id"] for line in command("triage", "--json", *filters).splitlines()]


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ("", "old fresh leak"),
        ("--all", "old fresh leak done"),
        ("--new", "fresh"),
        ("--kind leak --kind wrong-value", "old leak"),
        ("--backend torch", "old"),
        ("--target keras.layers.*", "fresh"),
        ("--status filed", "done"),
        ("--status open --backend jax --kind leak", "leak"),
    ],
)
def test_the_list_is_filtered(command, filters, ids):
    assert listed(command, *filters.split()) == ids.split()


def test_the_list_opens_on_what_the_last_run_added(command):
    text = command("triage")
    assert text.index("New in the last run: 1") < text.index("fresh") < text.index("Earlier: 2")
    assert "raises, ordinary input; also in layers.Fresh" in text and "issue fresh" in text


def test_a_mistyped_filter_is_refused(command):
    with pytest.raises(InputError, match="did you mean leak"):
        command("triage", "--kind", "leek")


def test_filters_mark_the_open_findings_that_match(command, tmp_path):
    command("mark", "--backend", "jax", "ignored", "Known upstream.")
    assert listed(command, "--status", "ignored") == ["fresh", "leak"]
    assert Findings(tmp_path)["done"].status == "filed"
    command("mark", "--kind", "leak", "new")
    assert listed(command) == ["old", "leak"]


def test_a_baseline_knows_a_cause_under_another_id_and_gives_its_mark(command, tmp_path):
    command("baseline", file := tmp_path / "known.yaml")
    again = Baseline.read(file).marked(made_up("again", signatures=["made up | done"]))
    assert (again.id, again.status, again.url) == ("done", "filed", "https://example.org/1")
    assert Baseline.read(file).marked(made_up("unseen")) is None


def test_a_baseline_loses_only_what_is_fixed():
    baseline = Baseline()
    baseline.update([made_up("a", status="ignored", reason="why"), made_up("b"), made_up("c")])
    baseline.update([made_up("a"), made_up("b", status="fixed"), made_up("d")])
    assert [(x.id, x.reason) for x in baseline.known] == [("a", "why"), ("c", None), ("d", None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1]", "not a baseline"),
        ("{format: 1, findings: [{id: a}]}", "findings.0.title"),
        (ESCAPING, "name of a folder"),
    ],
)
def test_a_damaged_baseline_is_refused_and_kept(command, tmp_path, text, cause):
    (file := tmp_path / "known.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        command("baseline", file)
    assert file.read_text() == text


def test_the_list_shows_one_finding_of_a_family(command, tmp_path):
    for name in ("cross", "flip"):
        signatures = [f"family | an axis out of range in an op | {name}"]
        Findings(tmp_path).add(made_up(name, signatures=signatures), "")
    text = command("triage")
    assert "cross" in text and "flip" not in text and "1 more of its family" in text
    assert "flip" in command("triage", "--all") and "flip" in listed(command)


def test_a_further_finding_in_a_like_function_of_the_same_file_ranks_after_other_places():
    def at(name, file, function):
        return made_up(name, suspects=[{"file": file, "function": function, "line": 1}])

    reports = [at("a", "x.py", "A.get_config"), at("b", "x.py", "B.get_config")]
    reports += [at("c", "y.py", "C.get_config"), at("d", "x.py", "A.call")]
    assert [each.id for each in ranked(reports)] == [*"acdb"]


@pytest.mark.parametrize(
    ("type", "word"), [("ValueError", "refuses it"), ("Crash", "fails otherwise")]
)
def test_a_death_is_not_called_a_refusal(type, word):
    error = {"error": {"type": type, "message": "no", "traceback": ""}}
    report = made_up("a", validity="invalid", results={"jax": {"result": "[1.0]"}, "torch": error})
    assert report.affects("torch") == word
