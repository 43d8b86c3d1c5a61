import re
import shutil

import pytest

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.engine.filing import file_report
from kerasfuzz.triage import findings as module
from kerasfuzz.triage.findings import Findings, read_report
from tests.triage.samples import SCRIPT, STORED, folder_with, made_up


def test_a_format_1_report_and_case_always_open(tmp_path):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "findings" / "concatenate-leak-9e19")
    (folder / "repro.py").write_text(SCRIPT)
    findings = Findings(tmp_path)
    (report,) = findings.ranked()
    assert (report.kind, report.backends) == ("leak", ["torch", "jax", "numpy"])
    assert report.results["torch"].error.type == "IndexError"
    assert report.minimized == read_case(folder / "case.yaml") == read_case(folder / "report.yaml")
    assert report.minimized.calls[0].args["axis"] == 1
    findings.redraft(report.id)
    assert "axis 1 is out of bounds" in (folder / "issue.md").read_text()


def test_open_findings_come_first_and_then_by_kind(tmp_path):
    reports = made_up("a", status="filed"), made_up("b", kind="leak"), made_up("c", kind="crash")
    assert [report.id for report in folder_with(tmp_path, *reports).ranked()] == ["c", "b", "a"]


def test_a_mark_made_during_a_run_survives_it(tmp_path):
    running = folder_with(tmp_path, made_up("a"))
    Findings(tmp_path).change("a", status="filed", url="https://example.org/1")
    file_report(running, made_up("a"), SCRIPT)
    report = Findings(tmp_path)["a"]
    assert (report.status, report.url, report.hits) == ("filed", "https://example.org/1", 2)


def test_only_a_draft_that_nobody_edited_is_rewritten(tmp_path):
    findings = folder_with(tmp_path, made_up("a"), made_up("b"))
    (tmp_path / "findings/a/issue.md").write_text("My words.")
    for name in "ab":
        file_report(findings, made_up(name, targets=["keras.ops.sibling"]), SCRIPT)
    assert (tmp_path / "findings/a/issue.md").read_text() == "My words."
    assert "keras.ops.sibling" in (tmp_path / "findings/b/issue.md").read_text()


def test_keys_that_a_person_added_are_kept(tmp_path):
    findings = folder_with(tmp_path, made_up("a"))
    path = tmp_path / "findings/a/report.yaml"
    path.write_text(path.read_text() + "owner: me\n")
    findings.change("a", status="ignored")
    assert read_report(path).owner == "me"


def test_joining_two_findings_leaves_an_alias_each_case_and_the_draft(tmp_path):
    later = made_up("later", found="2", owner="me")
    findings = folder_with(tmp_path, made_up("first", found="1"), later)
    (tmp_path / "findings/later/issue.md").write_text("My words.")
    file_report(
        findings, made_up("both", signatures=["made up | first", "made up | later"]), SCRIPT
    )
    for view in (findings, Findings(tmp_path)):
        (report,) = view.ranked()
        assert view["later"] is report
        assert (report.id, report.aliases, report.hits) == ("first", ["later"], 3)
        assert [case.target[10:] for case in report.cases] == ["first", "later", "both"]
        assert (report.owner, view.scripts(report)) == ("me", [SCRIPT] * 3)
    assert (tmp_path / "findings/first/issue.md").read_text() == "My words."


def shown_by(findings, name):
    """Return which report's target, case, script and draft a finding has."""
    folder = findings.folder / findings[name].id
    texts = [(folder / file).read_text() for file in ("case.yaml", "repro.py", "issue.md")]
    return findings[name].target, [
        "keras.ops.crash" in re.split("It also shows|Other cases", text)[0] for text in texts
    ]


def test_of_two_joined_findings_the_better_ranked_gives_the_case(tmp_path):
    findings = folder_with(tmp_path, made_up("first", found="1", url="u", hits=4))
    findings.add(made_up("crash", kind="crash", found="2"), "keras.ops.crash()")
    file_report(
        findings, made_up("both", signatures=["made up | first", "made up | crash"]), SCRIPT
    )
    for view in (findings, Findings(tmp_path)):
        (report,) = view.ranked()
        assert (report.id, report.aliases, report.kind) == ("first", ["crash"], "crash")
        assert (report.status, report.url, report.hits, report.found) == ("new", "u", 6, "1")
        assert shown_by(view, "crash") == ("keras.ops.crash", [True] * 3)
        assert not view.has_edited_draft(report)
        assert view.scripts(report) == ["keras.ops.crash()", SCRIPT, SCRIPT]


@pytest.mark.parametrize(
    ("fields", "wins"),
    [({}, True), ({"status": "flaky", "rate": 0.5}, False), ({"kind": "wrong-value"}, False)],
)
def test_a_repeat_gives_the_case_only_if_it_ranks_higher_and_is_steady(tmp_path, fields, wins):
    findings = folder_with(tmp_path, made_up("first"))
    repeat = made_up("crash", **{"kind": "crash", "signatures": ["made up | first"]} | fields)
    assert file_report(findings, repeat, "keras.ops.crash()").report.id == "first"
    assert shown_by(findings, "first")[1] == [wins] * 3


def test_no_id_or_alias_is_given_twice(tmp_path):
    findings = folder_with(tmp_path, made_up("a", aliases=["a-2"]))
    assert findings.add(made_up("a"), SCRIPT).id == "a-3"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"id: [", "line"), (b"format: 2", "format 1, not 2"), (b"\xff", "UTF-8"), (b"", "report")],
)
def test_a_damaged_report_is_named_and_left_alone(tmp_path, content, cause):
    folder_with(tmp_path, made_up("a"), made_up("b")).save_index()
    path = tmp_path / "findings/a/report.yaml"
    path.write_bytes(content)
    findings = Findings(tmp_path)
    (message,) = findings.unreadable
    assert str(path) in message and cause in message
    assert list(findings.reports) == ["b"]
    assert path.read_bytes() == content


def test_listing_after_a_run_parses_no_yaml(tmp_path, monkeypatch):
    findings = folder_with(tmp_path, made_up("a"), made_up("b"))
    findings.change("b", hits=5)
    findings.save_hits()
    monkeypatch.setattr(module, "load", lambda text: pytest.fail("parsed a report"))
    assert Findings(tmp_path).ranked() == findings.ranked()


@pytest.mark.parametrize("index", ["{", "7", "[]"])
def test_a_damaged_index_is_made_again(tmp_path, index):
    folder_with(tmp_path, made_up("a"))
    (tmp_path / ".findings.json").write_text(index)
    assert list(Findings(tmp_path).reports) == ["a"]


def test_a_misspelt_id_gets_a_hint(tmp_path):
    with pytest.raises(InputError, match="did you mean dense-leak"):
        folder_with(tmp_path, made_up("dense-leak"))["dense-laek"]
