"""What earlier releases stored is brought up to date at load, and loses nothing."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from kerasfuzz.corpus.traits import NEGATIVE
from kerasfuzz.corpus.yaml_form import dump, load
from kerasfuzz.fuzz.engine.admission import Entry
from kerasfuzz.fuzz.engine.progress import Progress
from kerasfuzz.fuzz.feedback.pairs import Seen
from kerasfuzz.fuzz.feedback.signal import Way
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.draft import draft
from kerasfuzz.triage.findings import Findings, read_report
from kerasfuzz.triage.grouping import explains
from kerasfuzz.triage.migration import RENAMED_ORACLES, migrated
from kerasfuzz.triage.report import Suspect
from kerasfuzz.triage.stats import Stats
from tests.triage.samples import SCRIPT, folder_with, made_up, snapshot

FIRST_RELEASE = Path(__file__).parents[1] / "engine" / "stored-a5b2e77"
TAKE = FIRST_RELEASE / "findings/ops-take-wrong-value-9380/report.yaml"


@pytest.fixture(autouse=True)
def a_renamed_oracle(monkeypatch):
    monkeypatch.setitem(RENAMED_ORACLES, "then", "now")


def test_no_oracle_is_renamed_to_a_name_that_is_gone_too():
    assert RENAMED_ORACLES.keys().isdisjoint(RENAMED_ORACLES.values())


def test_a_report_is_migrated_from_its_file_and_from_the_index(tmp_path):
    folder_with(tmp_path, made_up("a", oracle="then"), made_up("b", oracle="errors")).save_index()
    assert '"then"' in (tmp_path / ".findings.json").read_text()
    before = snapshot(tmp_path)
    assert [report.oracle for report in Findings(tmp_path).ranked()] == ["now", "errors"]
    assert read_report(tmp_path / "findings/a/report.yaml").oracle == "now"
    assert snapshot(tmp_path) == before


def test_a_baseline_is_migrated_and_keeps_its_marks_and_comments(tmp_path):
    report = made_up("a", oracle="then", status="ignored", reason="Known.")
    entries = [report.cause.model_dump(exclude_defaults=True)]
    (path := tmp_path / "known.yaml").write_text(
        f"# Ours.\n{dump({'format': 1, 'findings': entries})}"
    )
    Baseline.read(path).write(path)
    assert load(path.read_text())["findings"] == [entries[0] | {"oracle": "now"}]
    assert "# Ours." in path.read_text()


def test_a_title_no_longer_speaks_of_its_family():
    report = migrated(made_up("a", title="[jax] `f` hangs; one of a family: slow ops"))
    assert draft(report, SCRIPT).startswith("# [jax] `f` hangs\n")


def test_a_site_without_suspects_is_told_once():
    report = read_report(TAKE)
    assert migrated(report) == report
    assert draft(report, SCRIPT).count(f"`{report.site}`") == 1


def test_a_finding_without_suspects_is_repeated_by_one_that_is_located_elsewhere():
    old, suspect = read_report(TAKE), Suspect(file="keras/src/a.py", function="helper", line=1)
    today = {"suspects": [suspect], "trigger": [NEGATIVE], "trigger_tested": True}
    assert explains(old, old.model_copy(update=today))
    assert not explains(old, old.model_copy(update=today | {"trigger": []}))


def test_a_report_of_this_release_is_left_as_it_is():
    suspects = [{"file": "a.py", "function": "f", "line": 1}]
    report = made_up("a", oracle="errors", site="a.py:1 in f", suspects=suspects)
    assert migrated(report) == report


def test_the_first_releases_reports_lose_nothing_when_they_are_written_again(tmp_path):
    findings = Findings(Path(shutil.copytree(FIRST_RELEASE, tmp_path / "out")))
    assert len(findings.reports) == 3 and not findings.unreadable
    for path in FIRST_RELEASE.glob("findings/*/report.yaml"):
        old = load(path.read_text())
        findings.change(old["id"], hits=old["hits"] + 1)
        new = load((findings.folder / old["id"] / "report.yaml").read_text())
        assert {key for key in old if new[key] != old[key]} <= {
            "hits",
            "notes",
            "draft",
            "signatures",
        }
        assert new["signatures"] == [x for x in old["signatures"] if not x.startswith("~")]
        assert new["notes"][:-1] == old["notes"]


def test_the_ways_of_a_saved_entry_name_todays_oracles(tmp_path):
    (path := tmp_path / "entry.yaml").touch()
    entry = Entry("keras.ops.f", np.array([8]), [Way("jax", "then"), Way("jax")], cost=1)
    seen = Seen({"keras.ops.f": np.zeros((8, 8), bool)})
    Progress(seen=seen, entries={path: entry}).save(tmp_path, "keras")
    assert Progress.load(tmp_path, "keras").entries[path].ways == [Way("jax", "now"), Way("jax")]


def test_the_first_releases_progress_counts_as_none_and_its_stats_open():
    with np.load(FIRST_RELEASE / ".progress.npz") as saved:
        assert not Progress.load(FIRST_RELEASE, str(saved["keras"])).coverage.edge_count
    assert [run.checks for run in Stats.read(FIRST_RELEASE / "stats.json").runs] == [18]
