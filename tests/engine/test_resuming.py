"""An output folder of the first release resumes, and loses nothing.

stored-a5b2e77 is a fixture that commit a5b2e77 wrote: a short run, some cases with each of format
1's add-ons, three findings of which two are marked, and two drafts that were then edited.
"""

import json
import shutil
from pathlib import Path

from kerasfuzz.corpus.formats import digest, to_data
from kerasfuzz.corpus.store import case_files
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import load, read_case
from kerasfuzz.fuzz.engine.jobs import Check
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.findings import Findings
from tests.campaigns import WatchedCampaign, only

STORED = Path(__file__).with_name("stored-a5b2e77")


def contents(folder, *patterns):
    files = (path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_each_entry_reads_whole_and_keeps_its_name(registry):
    paths, keys = list(case_files(STORED / "corpus")), set()
    for path in paths:
        program = validated(read_case(path), registry.catalog)
        assert to_data(program) == load(path.read_text())
        assert (program.target, digest(program)) == (path.parent.name, path.stem)
        keys |= to_data(program).keys()
    assert keys >= {"then", "chain", "train", "prepare"}


def test_a_run_resumes_and_loses_nothing(workers, tmp_path):
    out = Path(shutil.copytree(STORED, tmp_path / "out"))
    before = Findings(out, read_only=True).reports
    assert sorted(report.status for report in before.values()) == ["filed", "ignored", "new"]
    pending = [read_case(path) for path in case_files(out / "pending")]
    targets = [program.target for program in pending]
    campaign = WatchedCampaign(only(workers, "torch", "numpy"), out, targets, executions=4000)
    assert [check.program for check in campaign.requested] == pending
    # The old findings' own cases come up again, as they would in time.
    campaign.requested += [
        Check(r.minimized, ["torch", "numpy"], ["errors", "values"]) for r in before.values()
    ]
    campaign.run_until(lambda: campaign.tally.counts["probes"] and not campaign.requested)

    assert not campaign.notices
    kept = ("corpus/*/*", "findings/*/case.yaml", "findings/*/repro.py")
    assert contents(STORED, *kept).items() <= contents(out, *kept).items()
    after = Findings(out)
    for name, old in before.items():
        new = after[name]
        assert new.hits > old.hits
        assert (new.status, new.url, new.reason, new.case) == (
            old.status,
            old.url,
            old.reason,
            old.case,
        )
        assert [report.id for report in after.ranked() if report.target == old.target] == [name]
    edited = [name for name in before if after.has_edited_draft(after[name])]
    assert len(edited) == 2
    for name in edited:
        after.redraft(name)
        draft = f"findings/{name}/issue.md"
        assert contents(out, draft) == contents(STORED, draft)
    runs = [json.loads((each / "stats.json").read_text())["runs"] for each in (STORED, out)]
    assert runs[1][:-1] == runs[0]


def test_a_finding_in_the_baseline_is_filed_with_its_mark_and_is_not_new(workers, tmp_path):
    def night(folder, baseline):
        campaign = WatchedCampaign(only(workers, "torch"), tmp_path / folder, ["keras.ops.take"])
        case = read_case(Path(__file__).parents[1] / "cases" / "take-negative-index.yaml")
        campaign.requested.append(Check(case, ["torch"], ["errors", "values"]))
        campaign.findings.baseline = baseline
        campaign.run_until(lambda: campaign.findings.reports)
        return campaign

    first = night("first", baseline := Baseline())
    [known] = first.tally.new
    baseline.update([first.findings.change(known, status="ignored", reason="Known.")])
    second = night("second", baseline)
    assert not second.tally.new and second.findings[known].reason == "Known."
