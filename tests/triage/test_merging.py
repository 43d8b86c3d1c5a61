"""Merging folders of made-up findings. Matching by replay is in tests/test_commands.py."""

import shutil

import pytest
from typer import Exit

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.store import Store
from kerasfuzz.fuzz.cli.merge import merge
from kerasfuzz.fuzz.engine.ownership import claim
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.merging import versions_differ
from tests.triage.samples import SCRIPT, folder_with, made_up, made_up_call, snapshot


def merged(*folders, out, status=0):
    with pytest.raises(Exit) as ending:
        merge(list(folders), out=out)
    assert ending.value.exit_code == status
    return Findings(out)


def store(folder, *numbers):
    cases = Store(folder)
    for number in numbers:
        cases.add(made_up_call("keras.ops.abs", x=number).alone())


@pytest.fixture
def nights(tmp_path):
    """Two folders that share one cause, one corpus entry and one pending case."""
    one, two = tmp_path / "one", tmp_path / "two"
    folder_with(one, made_up("shared-1", signatures=["shared"], hits=3), made_up("only-1"))
    marked = {"status": "filed", "url": "https://example.org/1", "aliases": ["older"], "hits": 5}
    folder_with(two, made_up("shared-2", signatures=["shared"], **marked), made_up("only-2"))
    for folder, numbers in ((one, (1, 2)), (two, (2, 3))):
        store(folder / "corpus", *numbers)
        store(folder / "pending", numbers[0], 9)
    return one, two


def test_each_cause_and_case_is_there_once_with_its_ids_and_mark(nights, tmp_path):
    findings = merged(*nights, out=tmp_path / "all")
    assert sorted(findings.reports) == ["only-1", "only-2", "shared-1"]
    shared = findings["shared-2"]
    assert (shared.id, shared.aliases, shared.hits) == ("shared-1", ["shared-2", "older"], 5)
    assert (shared.status, shared.url) == ("filed", "https://example.org/1")
    assert [len(Store(tmp_path / "all" / name)) for name in ("corpus", "pending")] == [3, 3]
    files = {path.name for path in (tmp_path / "all/findings/only-2").iterdir()}
    assert files == {"report.yaml", "case.yaml", "repro.py", "issue.md"}


def test_every_edited_draft_is_kept_and_a_second_merge_changes_nothing(nights, tmp_path):
    for folder, name in zip(nights, ("shared-1", "shared-2"), strict=True):
        (folder / "findings" / name / "issue.md").write_text(f"Words about {name}.")
    out, sources = tmp_path / "all", [snapshot(folder) for folder in nights]
    merged(*nights, out=out)
    drafts = [path.read_text() for path in sorted(out.glob("findings/shared-1/issue*.md"))]
    assert drafts == ["Words about shared-2.", "Words about shared-1."]
    once = snapshot(out)
    merged(*nights, out=out)
    merged(*reversed(nights), out=out)
    assert snapshot(out) == once
    assert [snapshot(folder) for folder in nights] == sources


def test_the_scripts_of_joined_failures_come_along(nights, tmp_path):
    Findings(nights[1]).add_case("shared-2", made_up("x", signatures=["shared"]), "# Shared.")
    Findings(nights[1]).add_case("only-2", made_up("y"), "# Only.")
    findings = merged(*nights, out=tmp_path / "all")
    assert findings.scripts(findings["shared-1"]) == [SCRIPT, SCRIPT, "# Shared."]
    assert findings.scripts(findings["only-2"]) == [SCRIPT, "# Only."]


def test_merging_a_copy_changes_nothing(nights, tmp_path):
    one = nights[0]
    Findings(one).save_index()
    claim(one)
    before = snapshot(one)
    merged(shutil.copytree(one, tmp_path / "copy"), out=one)
    assert snapshot(one) == before


def test_the_folders_own_mark_wins(nights):
    Findings(nights[0]).change("shared-1", status="ignored", reason="mine")
    assert merged(nights[1], out=nights[0])["shared-2"].status == "ignored"


def test_a_better_ranked_finding_brings_its_case_and_keeps_what_a_person_did(nights, tmp_path):
    out, better = nights[0], made_up("crash", kind="crash", signatures=["shared"])
    Findings(out).change("shared-1", reason="mine")
    (out / "findings/shared-1/issue.md").write_text("My words.")
    folder_with(tmp_path / "later").add(better, "keras.ops.crash()")
    report = merged(tmp_path / "later", out=out)["crash"]
    assert (report.id, report.status, report.reason) == ("shared-1", "new", "mine")
    assert (report.kind, report.case, report.title) == ("crash", better.case, better.title)
    assert Findings(out).repro(report) == "keras.ops.crash()"
    assert (out / "findings/shared-1/issue.md").read_text() == "My words."
    once = snapshot(out)
    merged(tmp_path / "later", out=out)
    assert snapshot(out) == once


def test_two_causes_with_one_id_stay_apart(tmp_path):
    folder_with(tmp_path / "one", made_up("a"))
    folder_with(tmp_path / "two", made_up("b", id="a"))
    for _ in range(2):
        findings = merged(tmp_path / "two", out=tmp_path / "one")
        assert {r.id: r.target for r in findings.ranked()} == {
            "a": "keras.ops.a",
            "a-2": "keras.ops.b",
        }


def test_damaged_files_are_named_and_left_where_they_are(nights, tmp_path, capsys):
    one = nights[0]
    (one / "corpus/broken.yaml").write_text("call: [")
    (one / "corpus/astray.yaml").write_text("{target: ../../astray, call: {}}")
    (one / "findings/only-1/report.yaml").write_text("format: 9")
    before = snapshot(one)
    assert list(merged(one, out=tmp_path / "all", status=2).reports) == ["shared-1"]
    errors = capsys.readouterr().err
    assert all(name in errors for name in ("broken.yaml", "astray.yaml", "only-1/report.yaml"))
    assert snapshot(one) == before and not (tmp_path / "astray").exists()


@pytest.mark.parametrize(
    ("folder", "cause"), [("gone", "no such"), (".", "not an output"), ("one", "holds --out")]
)
def test_a_wrong_folder_is_refused(nights, tmp_path, folder, cause):
    with pytest.raises(InputError, match=cause):
        merge([tmp_path / folder], out=nights[0])


def test_only_versions_that_shape_signatures_call_for_a_replay():
    here = {"keras": "3.16.0", "jax": "0.10.2", "python": "3.11.7"}
    assert not versions_differ([here, {"keras": "3.16.0", "torch": "2.13.0", "python": "3.12.1"}])
    assert versions_differ([here, here | {"keras": "3.5.0"}])
    assert versions_differ([here, here | {"jax": "0.9.0"}])


@pytest.mark.parametrize("theirs", [{}, {"status": "filed", "url": "https://example.org/1"}])
def test_a_mark_does_not_spread_to_what_its_maker_never_saw(tmp_path, theirs):
    ignored = {"status": "ignored", "reason": "NaN only", "trigger": ["data: nan"]}
    folder_with(tmp_path / "one", made_up("nan", signatures=["shared"], **ignored))
    folder_with(tmp_path / "two", made_up("plain", signatures=["shared"], **theirs))
    findings = merged(tmp_path / "two", out=tmp_path / "one")
    assert findings["plain"].status == theirs.get("status", "new")
    assert findings["nan"].status == "ignored"
