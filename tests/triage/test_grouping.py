import itertools
from pathlib import Path

import pytest

from kerasfuzz.corpus.failure import Error, Label
from kerasfuzz.corpus.yaml_form import load
from kerasfuzz.fuzz.engine.filing import file_report
from kerasfuzz.triage import baseline as baselines
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.grouping import are_one, explains
from tests.triage.samples import (
    folder_with,
    made_up,
    made_up_call,
    made_up_failure,
    stored_failures,
)


def real(name):
    failure = stored_failures()[name][0]
    return report_of(failure, failure.program, [], [], {"keras": "3.16.0"})


def test_six_real_failures_make_four_findings(tmp_path):
    findings = Findings(tmp_path)
    for report in map(real, stored_failures()):
        file_report(findings, report, "")
    assert sorted(report.targets for report in Findings(tmp_path).ranked()) == [
        ["keras.layers.BatchNormalization"],
        ["keras.layers.Conv1DTranspose", "keras.layers.Conv2DTranspose"],
        ["keras.ops.imag"],
        ["keras.ops.kron"],
    ]


def test_a_repeat_is_counted_without_being_minimized(tmp_path):
    report = real("conv-transpose-dilation")
    findings = folder_with(tmp_path, report)
    assert findings.count_hit(stored_failures()["conv-2d-transpose-dilation"][0]).id == report.id
    assert findings.count_hit(stored_failures()["kron-rank-3"][0]) is None
    findings.save_hits()
    assert Findings(tmp_path)[report.id].hits == 2


def test_a_repeat_of_a_fixed_finding_is_not_just_counted(tmp_path):
    findings = folder_with(tmp_path, real("kron-rank-3").model_copy(update={"status": "fixed"}))
    assert findings.count_hit(stored_failures()["kron-rank-3"][0]) is None


GOLDEN = {x.stem: load(x.read_text()) for x in sorted(Path(__file__).with_name("golden").iterdir())}


def case(name, at="", target="keras.ops.conv", **fields):
    """A made-up case whose first suspect is the function `at`."""
    suspects = [{"file": "keras/src/a.py", "function": at, "line": 1}] if at else []
    defaults = {"signatures": [], "symptom": "value", "trigger_tested": True}
    return made_up(name, target=target, suspects=suspects, **defaults | fields)


def findings_of(findings):
    names = ({x.case["call"]["name"] for x in each.cases} for each in findings.ranked())
    return sorted(map(sorted, names))


@pytest.mark.parametrize("example", GOLDEN.values(), ids=GOLDEN)
def test_cases_make_the_same_findings_in_any_order(tmp_path, example):
    cases = [case(name, **fields) for name, fields in example["cases"].items()]
    for number, order in enumerate(itertools.permutations(cases)):
        findings = folder_with(tmp_path / str(number))
        for each in order:
            file_report(findings, each, "")
        assert findings_of(findings) == sorted(map(sorted, example["findings"]))


NAN_ONLY = case("nan", "conv", signatures=["one error"], trigger=["data: nan"])


@pytest.mark.parametrize(
    ("changes", "is_known"),
    [
        ({}, True),
        ({"target": "keras.layers.Dense", "trigger": ["data: nan", "axis: given"]}, True),
        ({"trigger": []}, False),
        ({"trigger": ["data: negative"]}, False),
        ({"backends": ["jax", "torch"]}, False),
        ({"symptom": "shape"}, False),
    ],
)
@pytest.mark.parametrize("is_in_a_baseline", [False, True])
def test_what_is_settled_takes_in_only_what_it_explains(
    tmp_path, changes, is_known, is_in_a_baseline
):
    later = case("later", "conv", signatures=["one error"], **{"trigger": ["data: nan"]} | changes)
    findings = Findings(tmp_path, baseline=Baseline([NAN_ONLY.cause] if is_in_a_baseline else []))
    file_report(findings, NAN_ONLY, "")
    findings.change("nan", status="new" if is_in_a_baseline else "ignored")
    filed = file_report(findings, later, "")
    assert explains(NAN_ONLY, later) == is_known
    assert (filed.report.id, filed.outcome == "new") == (
        "nan" if is_known else "later",
        not is_known,
    )


def test_a_case_that_is_like_two_marked_findings_changes_neither_mark(tmp_path):
    filed = case("filed", "f", signatures=["a"], status="filed")
    findings = folder_with(
        tmp_path, case("ignored", "g", signatures=["b"], status="ignored"), filed
    )
    file_report(findings, case("both", "f", signatures=["a", "b"]), "")
    assert [(x.id, x.status) for x in findings.ranked()] == [(x, x) for x in ("filed", "ignored")]


def test_a_baseline_knows_each_case_of_a_finding(tmp_path):
    findings = folder_with(tmp_path / "out", NAN_ONLY)
    file_report(findings, other := case("other", "pad", signatures=["one error"]), "")
    (baseline := Baseline()).update(findings.ranked())
    baseline.write(tmp_path / "known.yaml")
    assert Baseline.read(tmp_path / "known.yaml").marked(other).id == "nan"


def test_matching_asks_only_the_entries_that_are_near(monkeypatch):
    reports, asked = [case(f"f{n}", f"f{n}", f"keras.ops.f{n}x") for n in range(200)], []
    baseline = Baseline([each.cause for each in reports])
    monkeypatch.setattr(baselines, "covers", lambda *pair: not asked.append(pair))
    assert all(map(baseline.marked, reports)) and len(asked) == len(reports)


def misfit(target):
    label = Label("invalid", aspect="shape", argument="x")
    raised = {"jax": Error("TypeError", "shapes", "call")}
    return made_up_failure(made_up_call(target, x=1), raised, kind="leak", label=label)


def test_unrelated_ops_whose_shapes_do_not_fit_are_findings_of_one_family():
    one, other = (report_of(x := misfit(f"keras.ops.{n}"), x.program, [], [], {}) for n in "fg")
    assert one.family == other.family != "" and not are_one(one, other)


def test_a_stored_finding_of_a_whole_family_still_takes_its_hits(tmp_path):
    stored = made_up("old", signatures=["family | shapes that do not fit in an op"])
    assert folder_with(tmp_path, stored).count_hit(misfit("keras.ops.f")).id == "old"
