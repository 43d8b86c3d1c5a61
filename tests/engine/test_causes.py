"""Real faults, planted in a copy of Keras, are put down to their causes by experiment."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kerasfuzz.corpus.traits import NEGATIVE, Trait
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine import filing
from kerasfuzz.fuzz.engine.confirmation import confirm
from kerasfuzz.fuzz.engine.investigation import investigate
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.triggers import needed
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import record, replay_source
from kerasfuzz.fuzz.modes.sources import sources
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.regression_test import as_pytest
from tests.programs import single

OPS = "backend/numpy/ops/numpy.py"
ORACLES = ["errors", "values", "static_shape", "config"]


def starting(function, *lines):
    """The edit that puts these lines at the start of one of numpy's ops."""
    head = f"def {function}:\n"
    return OPS, head, head + "".join(f"    {line}\n" for line in lines)


def wrong_if(function, condition):
    name, _, parameters = function.partition("(")
    arguments = ", ".join(each.partition("=")[0] for each in parameters[:-1].split(", "))
    return starting(function, f"if {condition}:", f"    return np.{name}({arguments}) + 1")


TAKE, CLIP, SIGN = "take(x, indices, axis=None)", "clip(x, x_min, x_max)", "sign(x)"
IS_NEGATIVE, IS_INTEGER = "np.min(indices) < 0", "np.asarray(x).dtype.kind in 'iu'"
BROKEN = (
    wrong_if(TAKE, IS_NEGATIVE),
    wrong_if(SIGN, IS_INTEGER),
    wrong_if(CLIP, "np.ndim(x_min) or np.ndim(x_max)"),
    wrong_if("flip(x, axis=None)", "axis is not None"),
    wrong_if("cumsum(x, axis=None, dtype=None)", "axis is not None"),
    wrong_if("square(x)", "True"),
    ("layers/layer.py", 'config["activity_regularizer"] =', "_ ="),
    ("layers/activations/relu.py", '"threshold": self.threshold,', ""),
    ("layers/activations/relu.py", '"max_value": self.max_value,', ""),
)
# Each of the first three mends the minimal case, and no more than that. `flip` is mended whole.
PATCHED = (
    wrong_if(TAKE, f"{IS_NEGATIVE} and np.ndim(x) > 1"),
    wrong_if(SIGN, f"{IS_INTEGER} and np.asarray(x).dtype != 'int32'"),
    wrong_if(CLIP, "np.ndim(x_min)"),
    BROKEN[4],
)


@pytest.fixture(scope="module")
def broken_workers(edited_keras):
    with Workers(Setup(edited_keras(*BROKEN)), ["numpy"]) as workers:
        yield workers


@pytest.fixture(scope="module")
def patched_workers(edited_keras):
    with Workers(Setup(edited_keras(*PATCHED)), ["numpy"]) as workers:
        yield workers


def investigated(workers, name, **arguments):
    trial = Trial(workers, single(workers.registry, f"keras.{name}", **arguments), ["numpy"])
    return investigate(Judge(workers), check(trial, ORACLES)[0])


def filed(findings, workers, name, **arguments):
    done = confirm(Judge(workers), investigated(workers, name, **arguments))
    return filing.file(findings, workers, done)


@given(st.sets(st.integers(0, 5), min_size=1), st.lists(st.sets(st.integers(0, 5))))
def test_a_trigger_is_never_more_than_what_a_failure_needs(trigger, variants):
    whole = set(range(6))
    variants += [whole - {each} for each in whole]
    failing, passing = ([x for x in variants if (trigger <= x) == side] for side in (True, False))
    assert needed(whole, failing, passing) == trigger
    assert not needed(whole, failing, [])


def test_one_lost_argument_of_every_layer_is_one_finding(broken_workers, tmp_path):
    findings, given = Findings(tmp_path), {"activity_regularizer": "l2"}
    for name, own in (("Dense", {"units": 2}), ("LeakyReLU", {}), ("Softmax", {})):
        filed(findings, broken_workers, f"layers.{name}", inputs=Tensor((2, 3)), **given, **own)
    (report,) = findings.ranked()
    assert report.suspects[0].function == "Layer.get_config"
    assert len(report.targets) > 3 and len(report.cases) == 3
    assert report.title.endswith("loses `activity_regularizer` in its config")
    assert not {"Operation.__new__", "_parse_name"} & {x.function for x in report.suspects}
    test = as_pytest(report, findings.repro(report))[1]
    assert "_activity_regularizer(self):" in test and "def plain" not in test


def test_two_ops_with_a_slip_each_stay_apart(broken_workers, tmp_path):
    findings = Findings(tmp_path)
    for name in ("flip", "cumsum"):
        report = filed(findings, broken_workers, f"ops.{name}", x=Tensor((2, 3)), axis=1).report
        assert (report.targets, report.suspects[0].function) == ([f"keras.ops.{name}"], name)


def test_a_layer_that_fails_through_an_op_is_listed_under_it(broken_workers, tmp_path):
    findings, call = Findings(tmp_path), {"y_true": Tensor((2, 3)), "y_pred": Tensor((2, 3))}
    report = filed(findings, broken_workers, "losses.mean_squared_error", **call).report
    assert report.targets == ["keras.ops.square", "keras.losses.mean_squared_error"]
    assert [case.through for case in report.cases] == [None, "keras.ops.square"]
    assert "Other cases" in (findings.folder / report.id / "issue.md").read_text()


def test_a_known_bug_does_not_explain_a_wider_one(broken_workers, edited_keras, tmp_path):
    call = {"x": Tensor((2, 3)), "indices": Tensor((2,), "int32", (-1, 0))}
    known = filed(Findings(tmp_path), broken_workers, "ops.take", **call).report
    assert known.trigger == [NEGATIVE] and known.title.endswith("with `indices=-1`")
    (night := tmp_path / "night").mkdir()
    findings = Findings(night, baseline=Baseline([known.cause]))
    assert filed(findings, broken_workers, "ops.take", **call).outcome == "in the baseline"
    with Workers(Setup(edited_keras(wrong_if(TAKE, "True"))), ["numpy"]) as workers:
        wider = filed(findings, workers, "ops.take", **call)
    assert wider.outcome == "new" and wider.report.title.endswith("returns wrong values")


def test_what_hides_behind_a_failure_is_handed_on(broken_workers):
    call = {"inputs": Tensor((2, 3), fill="negative"), "threshold": 0.05, "max_value": 5.0}
    first = investigated(broken_workers, "layers.ReLU", **call)
    second = investigate(Judge(broken_workers), *first.hidden)
    lost = {x for each in (first, second) for x in each.report.trigger if x.is_given}
    assert lost == {Trait.given("threshold"), Trait.given("max_value")}


@pytest.mark.parametrize(
    ("name", "arguments", "verdict"),
    [
        ("take", {"x": Tensor((3,)), "indices": Tensor((), "int32", (-1,))}, "partly fixed"),
        ("sign", {"x": Tensor((3,), "int32")}, "partly fixed"),
        (
            "clip",
            {"x": Tensor((2,)), "x_min": 0, "x_max": Tensor((2,), values=(2.0, 3.0))},
            "partly fixed",
        ),
        ("cumsum", {"x": Tensor((2,)), "axis": 0}, "still failing"),
        ("flip", {"x": Tensor((2,)), "axis": 0}, "fixed"),
    ],
)
def test_only_a_whole_fix_closes_a_finding(
    broken_workers, patched_workers, tmp_path, name, arguments, verdict
):
    findings = Findings(tmp_path)
    before = filed(findings, broken_workers, f"ops.{name}", **arguments).report
    replayed = replay_source(patched_workers, *sources([before.id], findings), findings)
    record(findings, patched_workers, replayed)
    assert replayed.verdict == verdict
    after = Findings(tmp_path)[before.id]
    assert after.status == ("fixed" if verdict == "fixed" else "new")
    assert (after.case != before.case) == (verdict == "partly fixed")
    status, _ = patched_workers.run_file(findings.repro(after), "numpy")
    assert status == (verdict != "fixed")


@pytest.mark.parametrize("as_a_case", [False, True])
def test_a_fix_of_one_of_its_apis_leaves_a_finding_open(
    broken_workers, patched_workers, tmp_path, as_a_case
):
    findings, call = Findings(tmp_path), {"x": Tensor((2,)), "axis": 0}
    name = filed(findings, broken_workers, "ops.flip", **call).report.id
    findings.change(name, targets=["keras.ops.flip", "keras.ops.cumsum"])
    if as_a_case:
        findings.add_case(name, investigated(broken_workers, "ops.cumsum", **call).report, "# It.")
    replayed = replay_source(patched_workers, *sources([name], findings), findings)
    record(findings, patched_workers, replayed)
    assert (replayed.verdict, findings[name].target) == ("partly fixed", "keras.ops.cumsum")
