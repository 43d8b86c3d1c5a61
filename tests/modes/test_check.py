"""`kerasfuzz check` on real Keras, over the planted faults of docs/examples and a few fixtures."""

import math
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import Object, Tensor, put
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.engine import jobs
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.brief import in_brief
from kerasfuzz.fuzz.modes.check.examination import Examination
from kerasfuzz.fuzz.modes.check.inputs import Input
from kerasfuzz.fuzz.modes.check.request import Request
from kerasfuzz.fuzz.modes.check.variations import close_variations, trained
from kerasfuzz.fuzz.modes.check.verdicts import Verdict, failed_count
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.comparison import difference
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.findings import Findings
from tests.modes.inline import InlinePool, budget
from tests.planting import Fault, planted

PLANTED = Path(__file__).parents[2] / "docs/examples/faulty_layers.py"
FIXTURES = Path(__file__).parents[1] / "fixtures/user_code.py"


@pytest.fixture(scope="module")
def own_workers():
    with Workers(
        Setup(imports=(str(PLANTED), str(FIXTURES)), traces_edges=True, preloads=True), ["jax"]
    ) as workers:
        yield workers


@pytest.fixture
def examine(own_workers, tmp_path):
    def examination(file, name, init=(), inputs=("2,4,6",), executions=0):
        request = Request.parse(f"{file}:{name}", init, inputs)
        return Examination(own_workers, request, budget(tmp_path, executions))

    return examination


def look_closely(examination):
    """Check the example and its close variations. Nothing is trained or minimized."""
    untrained = (each for each in examination.subjects[0].checks() if not each.program.model_steps)
    return [jobs.check(examination.judge, each) for each in untrained]


def broken(examination):
    """Return the function that is blamed for each broken property."""
    failures = (each for checked in look_closely(examination) for each in checked.failures)
    return {failure.category: failure.place.function for failure in failures}


def outcomes(examination):
    engine = examination.run(InlinePool(), Quiet())
    return {verdict.name: verdict.outcome for verdict in examination.summaries(engine)[0].verdicts}


@pytest.mark.parametrize(
    ("sound", "faulty", "init", "properties", "method"),
    [
        ("Gate", "ForgetfulGate", ["units=3"], ["save and load"], "get_config"),
        ("EveryOther", "EvenEveryOther", [], ["shapes"], "compute_output_shape"),
        ("Flat", "FixedBatchFlat", [], ["short batch"], "call"),
        ("Bucket", "NumpyBucket", [], ["compiled"], "call"),
        ("Length", "BareLength", [], ["gradients"], "call"),
        ("Squash", "MaskDroppingSquash", [], ["masks"], "compute_mask"),
    ],
)
def test_a_planted_fault_shows_without_fuzzing_and_the_correct_layer_passes(
    examine, sound, faulty, init, properties, method
):
    assert broken(examine(PLANTED, faulty, init)) == dict.fromkeys(properties, f"{faulty}.{method}")
    correct = look_closely(examine(PLANTED, sound, init))
    assert not any(checked.failures for checked in correct)
    exercised = {ORACLES[x].property for checked in correct for _, x, _ in checked.observations}
    assert set(properties) <= exercised | {"shapes"}  # The plain run exercises those.


@pytest.mark.parametrize("name", ["EvenOnly", "StraightThrough", "RawLogarithm"])
def test_what_the_code_does_on_purpose_is_no_failure(examine, name):
    assert broken(examine(FIXTURES, name)) == {}


@pytest.mark.parametrize("entry", ["fit", "test_on_batch"])
def test_a_model_that_is_scored_without_a_loss_is_not_valid(examine, own_workers, entry):
    *steps, compiling, fit = trained(
        examine(PLANTED, "Squash").subjects[0].example, (2, 4, 6)
    ).steps
    scoring = replace(fit, method=entry, args={name: fit.args[name] for name in "xy"})
    program = Program((*steps, replace(compiling, args={}), scoring))
    assert Trial(own_workers, program, ["jax"]).label.validity == "unknown"


NO_MODEL_PREDICTS = Fault(
    "keras.src.backend.numpy.trainer", "Trainer.predict_on_batch", "([(x,)])", "({}[0])"
)


@pytest.mark.parametrize(("name", "init"), [("Squash", []), ("Gate", ["units=6"]), ("Flat", [])])
def test_what_fails_alike_with_a_built_in_is_not_the_layers_fault(examine, own_workers, name, init):
    examination = examine(PLANTED, name, init)
    *_, in_a_model = examination.subjects[0].checks()
    trial = Trial(planted(own_workers, NO_MODEL_PREDICTS), in_a_model.program, ["numpy"])
    (failure,) = check(trial, ["training"])
    assert failure.target.endswith(name) and "KeyError" in failure.actual
    assert examination.judge.own([failure], trial) == []


def test_what_fails_alike_with_a_built_in_is_not_the_fault_of_a_loss(examine, own_workers):
    examination = examine(FIXTURES, "Distance", [], ["4,3"])
    no_loss_loads = Fault("keras.src.losses.loss", "Loss.get_config", "self.reduction}", "{}[0]}")
    example = examination.subjects[0].example.alone()
    trial = Trial(planted(own_workers, no_loss_loads), example, ["numpy"])
    (failure,) = check(trial, ["config"])
    assert examination.judge.own([failure], trial) == []


def test_a_variation_that_reads_past_the_end_is_no_failure(examine, own_workers, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["jax", "numpy"])
    examination = examine(FIXTURES, "Positions")
    assert broken(examination) == {}
    late = put(examination.subjects[0].example, ("args", "start"), 2).alone()
    assert Trial(own_workers, late, own_workers.backends).answering == ["jax"]


def test_the_order_that_top_k_leaves_open_is_no_failure(examine, own_workers, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["jax", "numpy"])
    examination = examine(FIXTURES, "BestFour")
    trial = Trial(own_workers, examination.subjects[0].example.alone(), own_workers.backends)
    assert difference(trial.result("jax"), trial.result("numpy"))
    assert "backends agree" not in broken(examination)


def test_a_shape_that_the_constructor_is_told_is_the_only_valid_one(examine):
    assert broken(examine(FIXTURES, "Slot", ["shape=2,4,6"])) == {}
    assert "shapes" in broken(examine(FIXTURES, "Slot", ["shape=3,4,6"]))


def test_whole_numbers_may_differ_only_by_noise_at_a_half(examine, own_workers, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["jax", "numpy"])

    def failures(error):
        examination = examine(FIXTURES, "Halfway", [f"error={error}"], ["2,6:int32"])
        example = examination.subjects[0].example.alone()
        trial = Trial(own_workers, example, own_workers.backends)
        assert difference(trial.result("jax"), trial.result("numpy"))
        return jobs.check(examination.judge, jobs.Check(example, trial.backends)).failures

    assert not failures(1e-6)
    assert failures(0.2)


def test_an_output_that_all_samples_share_is_no_batch(examine):
    assert broken(examine(FIXTURES, "WithGrid", [], ["1,4"])) == {}


def test_fuzzing_finds_what_no_close_variation_shows(examine, own_workers, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["numpy"])
    assert "FAILED" not in outcomes(examine(FIXTURES, "Squeezing", [], ["2,4"])).values()
    fuzzed = outcomes(examine(FIXTURES, "Squeezing", [], ["2,4"], executions=1000))
    assert [name for name, outcome in fuzzed.items() if outcome == "FAILED"] == ["shapes"]


def test_code_that_runs_only_eagerly_fails_as_compiled(examine):
    assert broken(examine(FIXTURES, "Untraceable")) == {"compiled": "Untraceable.call"}


def test_a_loss_and_a_metric_take_one_shape_for_both_inputs(examine):
    assert broken(examine(FIXTURES, "Distance", [], ["4,3"])) == {"gradients": "Distance.call"}
    metric = examine(FIXTURES, "LastError", [], ["4,3"])
    assert broken(metric) == {"short batch": "LastError.update_state"}
    assert "gradients" not in metric.subjects[0].properties


def test_a_property_that_nothing_exercised_is_not_ok(examine):
    found = outcomes(examine(PLANTED, "Bucket"))
    unchecked = {name for name, outcome in found.items() if outcome == "not checked"}
    assert unchecked == {"backends agree", "masks", "randomness", "gradients", "training"}


def test_training_is_checked_whatever_the_budget(examine, own_workers, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["numpy"])
    assert outcomes(examine(PLANTED, "Squash", executions=0))["training"] == "ok"


def test_without_a_tracer_the_close_variations_still_count(examine, own_workers, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["numpy"])
    monkeypatch.setattr(own_workers, "setup", replace(own_workers.setup, traces_edges=False))
    examination = examine(PLANTED, "ForgetfulGate", ["units=3"], executions=math.inf)
    assert outcomes(examination)["save and load"] == "FAILED"


@pytest.mark.parametrize(
    ("backends", "counts", "why"),
    [
        ([], {"checks": 9}, "no property was checked: the reason"),
        (["jax"], {}, "nothing ran"),
        (["jax"], {"checks": 9, "failures": 1, "tool errors": 1}, "may have been lost"),
    ],
)
def test_a_check_that_examined_nothing_is_not_green(backends, counts, why):
    with pytest.raises(ToolError, match=why):
        failed_count([Verdict("runs", backends, "the reason")], Tally(counts=Counter(counts)))


def test_variations_follow_type_hints_and_stay_like_the_example(examine):
    target = examine(FIXTURES, "Residual", ["width=6"]).subjects[0].target
    inits = [case.init for case, _ in close_variations(target)]
    assert {"width": 6, "merge": "multiply"} in inits
    assert {"width": 7} in inits  # Together with the input's last size.

    def rule(width, *shape):
        return target.label(Call.of(target.api, {"width": width, "x": Tensor(shape)})).rule

    assert rule(3, 2, 5, 3) == rule(1, 2, 5, 1) == "user code"
    assert rule(3, 2, 5, 1) == rule(6, 2, 6) == "unlike the example"
    assert all(target.generate(random.Random(seed)) for seed in range(20))


def test_several_inputs_become_a_list_and_a_missing_one_is_guessed(examine):
    lookup = examine(FIXTURES, "Lookup", [], ["2,5", "2,3:int32"]).subjects[0].example
    assert in_brief(lookup.alone()) == "Lookup()(inputs=[float32[2, 5], int32[2, 3]])"
    assert examine(FIXTURES, "Images", [], []).subjects[0].example.args["x"].rank == 4


@pytest.mark.parametrize(
    ("name", "init", "inputs", "message"),
    [
        ("Residul", [], [], "did you mean Residual"),
        ("Residual", [], [], "needs --init width=VALUE"),
        ("Residual", ["widht=2"], [], "did you mean width"),
        ("Residual", ["width=7"], [], "give an --input"),
        (
            "Residual",
            ["width=7"],
            ["2,3"],
            r"runs on no backend.*user_code.py:\d+ in Residual.call",
        ),
        ("Residual", ["width"], [], "expected KEY=VALUE"),
        ("Residual", ["width=2,merge=add"], [], "an --init of its own"),
        ("Images", [], ["2,a"], "expected a shape"),
        ("Images", [], ["2,3:flaot32"], "did you mean float32"),
        ("Images", [], ["y=2,3"], "is called with x"),
        ("Images", [], ["64,224,224,3"], "too large"),
        ("Distance", [], ["2"] * 4, "too many --input"),
    ],
)
def test_bad_input_names_its_cause(examine, name, init, inputs, message):
    with pytest.raises(InputError, match=message):
        examine(FIXTURES, name, init, inputs)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4", 4),
        ("1e-3", 0.001),
        ("True", True),
        ("false", False),
        ("None", None),
        ("relu", "relu"),
        ("'4'", "4"),
        ("3,3", (3, 3)),
        ("(0.5, 1)", (0.5, 1)),
        ("[relu, tanh]", ["relu", "tanh"]),
        ("ab,bc->ac", "ab,bc->ac"),
        ("{object: LSTMCell, init: {units: 2}}", Object("LSTMCell", {"units": 2})),
    ],
)
def test_init_values_are_read_as_people_type_them(text, value):
    assert repr(Request.parse("module:Name", [f"key={text}"]).init["key"]) == repr(value)


@pytest.mark.parametrize("text", ["2,5,8", "(2, 5, 8)", "2x5x8", "None,5,8", "[2,5,8]:float"])
def test_shapes_are_read_as_people_type_them(text):
    assert Input.parse(text).value == Tensor((2, 5, 8))


def test_the_command_fails_with_a_repro_and_passes_once_the_code_is_fixed(kerasfuzz, tmp_path):
    source = tmp_path / "mine.py"
    source.write_text(PLANTED.read_text())
    words = ["check", "mine.py:EvenEveryOther", "--input", "2,4,3", "--backend", "numpy"]
    words += ["--executions", "0", "--jobs", "1", "--junit", "junit.xml"]

    failed = kerasfuzz(*words)
    assert failed.returncode == 1, failed.stderr
    assert re.search(r"^shapes +FAILED", failed.stdout, re.MULTILINE)
    assert "EvenEveryOther()(x=float32[1, 1, 1])" in failed.stdout
    (case,) = ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase[failure]")
    assert (case.get("name"), case.get("file")) == ("shapes", "mine.py")
    assert "# Fault" in source.read_text().splitlines()[int(case.get("line")) - 1]
    (repro,) = tmp_path.glob("out/findings/*/repro.py")
    assert subprocess.run([sys.executable, repro], capture_output=True).returncode == 1

    source.write_text(source.read_text().replace("shape[1] // 2", "(shape[1] + 1) // 2"))
    passed = kerasfuzz(*words)
    assert passed.returncode == 0, passed.stdout
    assert "status: fixed" in repro.with_name("report.yaml").read_text()
    assert not ElementTree.parse(tmp_path / "junit.xml").findall(".//failure")


def test_an_ignored_fault_of_a_config_hides_no_other(examine, tmp_path):
    def faults(*init):
        examination = examine(FIXTURES, "ForgetsTwo", init)
        [summary] = examination.summaries(examination.run(InlinePool(), Quiet()))
        return {verdict.name: verdict.outcome for verdict in summary.verdicts}["save and load"]

    assert faults("debug_offset=3") == "FAILED"
    for report in (findings := Findings(tmp_path)).ranked():
        findings.change(report.id, status="ignored")
    assert faults("debug_offset=3") != "FAILED"
    assert faults("debug_offset=3", "scale=2") == "FAILED"


def test_what_the_example_itself_tests_for_is_tried(examine, own_workers, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["numpy"])
    assert outcomes(examine(FIXTURES, "Wide", [], ["2,4"], executions=600))["shapes"] == "FAILED"
