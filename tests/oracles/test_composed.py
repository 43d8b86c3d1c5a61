"""In a program of several steps, blame goes to the first that diverges, or to none."""

import pytest

from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.models.entry_points import accepted
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.programs import read

BACKENDS = ["torch", "tensorflow"]


def trial_of(workers, *steps, backends=BACKENDS):
    text = "format: 2\nsteps:" + "".join(f"\n  - {{{step}}}" for step in steps)
    trial = Trial(workers, read(text, workers.registry), backends)
    assert trial.label.validity == "valid", trial.label
    return trial


def results_differ(trial):
    return len({str(trial.result(backend)[0].data) for backend in trial.backends}) > 1


@pytest.mark.parametrize("jump", ["floor", "sign"])
def test_rounding_that_a_later_step_amplifies_is_no_finding(planted_workers, jump):
    trial = trial_of(
        planted_workers,
        "let: layer, new: planted_faults.RoundsDownOnTorch",
        "let: a, call: layer, args: {x: {tensor: [1, 2], values: [1.0, 1.0]}}",
        "let: b, call: keras.ops.subtract, args: {x1: {ref: a}, x2: {tensor: [1, 2], fill: ones}}",
        f"call: keras.ops.{jump}, args: {{x: {{ref: b}}}}",
    )
    assert results_differ(trial)
    assert check(trial, CHEAP_ORACLES) == []


def test_a_result_that_is_not_unique_may_be_fed_on(workers):
    trial = trial_of(
        workers,
        "let: a, call: keras.ops.argpartition, args: {x: {tensor: [8], fill: ones}, kth: 3}",
        "call: keras.ops.cumsum, args: {x: {ref: a}}",
    )
    assert results_differ(trial)
    assert check(trial, CHEAP_ORACLES) == []


def test_an_intended_difference_upstream_explains_one_downstream(workers):
    x = "{tensor: [3], values: [1.0, 0.0, 2.0]}"
    trial = trial_of(
        workers,
        f"let: a, call: keras.ops.unique, args: {{x: {x}, sorted: false}}",
        "call: keras.ops.cumsum, args: {x: {ref: a}}",
    )
    assert results_differ(trial)
    assert check(trial, ["values"]) == []
    assert "unsorted" in {rule for rule, _ in trial.log.excused}


def test_the_first_step_to_diverge_is_blamed_alone(planted_workers):
    trial = trial_of(
        planted_workers,
        "let: layer, new: planted_faults.DiffersOnTorch, args: {faulty: true}",
        "let: a, call: keras.ops.tanh, args: {x: {tensor: [2, 3]}}",
        "let: b, call: layer, args: {x: {ref: a}}",
        "let: c, call: keras.ops.add, args: {x1: {ref: a}, x2: {ref: b}}",
        "call: keras.ops.exp, args: {x: {ref: c}}",
        backends=[*BACKENDS, "numpy"],
    )
    [failure] = check(trial, CHEAP_ORACLES)
    assert (failure.target, failure.backends) == ("planted_faults.DiffersOnTorch", ("torch",))
    assert len(failure.program.calls) == 1


def test_a_call_that_is_no_part_of_the_model_is_not_expected_of_predict(workers, registry):
    text = """
    steps:
      - {let: x, value: {tensor: [2, 3], static: [null, 3]}}
      - {let: dense, new: Dense, args: {units: 1}}
      - {call: dense, args: [{ref: x}]}
      - {let: a, call: dense, args: [{ref: x}]}
      - {let: model, model: {inputs: {ref: x}, outputs: {ref: a}}}
      - {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
      - {call: model.fit, args: {x: {ref: x}, y: {tensor: [2, 1]}}}
    """
    trial = Trial(workers, read(text, registry), ["torch"])
    assert check(trial, ["training"]) == []
    assert accepted(trial)["torch"]["fit"]


def test_a_step_that_fits_only_a_wrong_shape_is_not_blamed(planted_workers):
    trial = trial_of(
        planted_workers,
        "let: layer, new: planted_faults.LongerOnTensorflow, args: {faulty: true}",
        "let: a, call: layer, args: {x: {tensor: [2, 3]}}",
        "call: keras.ops.add, args: {x1: {ref: a}, x2: {tensor: [2, 6]}}",
        backends=["tensorflow", "numpy"],
    )
    [failure] = check(trial, CHEAP_ORACLES)
    assert failure.target == "planted_faults.LongerOnTensorflow"
    assert failure.backends == ("tensorflow",)


@pytest.mark.parametrize(("leading", "is_rebatched"), [(2, False), (1, True)])
def test_a_later_layer_may_fix_the_batch_size(workers, leading, is_rebatched):
    trial = trial_of(
        workers,
        "let: pool, new: GlobalAveragePooling1D",
        f"let: drop, new: Dropout, args: {{rate: 0.5, noise_shape: {{tuple: [{leading}, 1]}}}}",
        "let: a, call: pool, args: {inputs: {tensor: [2, 3, 1]}}",
        "call: drop, args: {inputs: {ref: a}, training: true}",
        backends=["torch"],
    )
    assert check(trial, ["batch_size"]) == []
    assert (("batch_size", "torch") in trial.log.exercised) == is_rebatched


def test_an_unrelated_step_does_not_change_what_is_asked_of_a_dtype(workers):
    trial = trial_of(
        workers,
        "let: total, new: keras.metrics.Sum",
        "call: total, args: {values: {tensor: [2]}}",
        "call: keras.ops.histogram, args: {x: {tensor: [3]}}",
        backends=[*BACKENDS, "numpy"],
    )
    assert trial.result("numpy")[1].dtype != trial.result("torch")[1].dtype
    assert check(trial, ["values"]) == []
