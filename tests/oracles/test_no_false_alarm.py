"""Sound behaviour of real Keras that an oracle could take for a fault."""

import pytest

from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.values import Function, Tensor
from kerasfuzz.corpus.yaml_form import parse_case
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.grouping import are_one
from tests.programs import single

MASKED = Tensor((1, 2, 1), keras_mask=Tensor((1, 2), "bool"))
CASES = {
    "NumPy stays in integers": ("values", "ops.reciprocal", {"x": Tensor((2,), "int32")}),
    "SciPy has no scalars": ("values", "ops.logsumexp", {"x": Tensor(()), "keepdims": True}),
    "any order": ("values", "ops.unique", {"x": Tensor((3,), values=(1, 0, 2)), "sorted": False}),
    "an axis of quantiles": (
        "axis_moved_last",
        "ops.quantile",
        {"x": Tensor((2, 3)), "q": [0.2, 0.7], "axis": 0},
    ),
    "bytes seen anew": ("half_precision", "ops.view", {"x": Tensor((2,)), "dtype": "float16"}),
    "no slope at a pole": (
        "gradients",
        "ops.float_power",
        {"x1": Tensor((), values=(0.0,)), "x2": Tensor((), values=(0.0,))},
    ),
    "no gradient": ("gradients", "ops.stop_gradient", {"variable": Tensor((2,))}),
    "a huge integer beside it": (
        "gradients",
        "ops.stack",
        {"x": [Tensor((), "int32", values=(2**31 - 1,)), Tensor(())]},
    ),
    "paths come first": (
        "batch_size",
        "ops.ctc_decode",
        {"inputs": Tensor((1, 1, 2)), "sequence_lengths": Tensor((1,), "int32", values=(1,))},
    ),
    "integers beside the weights": (
        "gradients",
        "ops.average",
        {"x": Tensor((2,), "int32", fill="ones"), "weights": Tensor((2,), values=(1.0, 2.0))},
    ),
    "a config holds no weights": (
        "config",
        "layers.Embedding",
        {"input_dim": 2, "output_dim": 2, "weights": Tensor((2, 2)), "trainable": False}
        | {"inputs": Tensor((1,), "int32", values=(1,))},
    ),
    "one mask": ("mask_is_passed_on", "layers.Subtract", {"inputs": [MASKED, Tensor((1, 2, 1))]}),
}


def trial_of(workers, name, arguments, *backends):
    return Trial(workers, single(workers.registry, f"keras.{name}", **arguments), backends)


@pytest.mark.parametrize(("oracle", "name", "call"), CASES.values(), ids=CASES)
def test_it_is_no_finding(workers, oracle, name, call):
    trial = trial_of(workers, name, call, "torch", "tensorflow")
    assert (trial.label.validity, trial.answering) == ("valid", trial.backends)
    assert check(trial, [oracle]) == []


@pytest.mark.parametrize("backend", ["torch", "tensorflow", "jax", "numpy"])
@pytest.mark.parametrize("training", [True, False])
def test_each_backend_alone_notices_dropout_without_a_seed(workers, backend, training):
    call = {"inputs": Tensor((2, 3)), "training": training}
    trial = trial_of(workers, "layers.Dropout", {"rate": 0.5} | call, backend)
    assert trial.is_random == training


def test_one_axis_for_tensors_of_two_ranks_is_not_counted_from_the_other_end(workers):
    inputs = [Tensor((1, 1, 2, 1)), Tensor((1, 2, 2))]
    trial = trial_of(workers, "layers.Dot", {"axes": 2, "inputs": inputs}, "torch")
    assert (trial.label.validity, trial.answering) == ("valid", ["torch"])
    assert check(trial, ["axis_from_the_other_end"]) == []


def test_a_wrong_output_shape_for_a_lambda_is_the_callers_fault(workers):
    init = {"function": Function("keras.ops.tanh"), "output_shape": (5,)}
    trial = trial_of(workers, "layers.Lambda", init | {"inputs": Tensor((2, 3))}, "torch")
    assert check(trial, ["static_shape"]) == []
    assert ("misstated-output-shape", "torch") in trial.log.excused


def test_a_given_mask_overrides_a_carried_one(workers):
    carrier = Tensor((1, 1, 1), keras_mask=Tensor((1, 1), "bool", fill="zeros"))
    call = {"sequences": carrier, "mask": Tensor((1, 1), "bool", fill="ones")}
    trial = trial_of(workers, "layers.SimpleRNN", {"units": 1} | call, "torch")
    assert (trial.label.validity, trial.answering) == ("valid", ["torch"])
    assert check(trial, ["all_true_mask_dropped"]) == []


def test_the_reference_is_not_narrowed_to_the_dtype_of_one_wrong_backend(workers):
    call = {"x": Tensor((1,), "uint8", values=(1,)), "y": Tensor((), "int32", values=(-2,))}
    trial = trial_of(workers, "ops.bitwise_or", call, "torch", "tensorflow", "jax")
    assert [each.backends for each in check(trial, ["values"])] == [("torch",)]


def test_a_backend_that_shows_the_symptom_by_design_is_reported_as_such(workers):
    call = {"x": Tensor((2,)), "indices": Tensor((1,), "int32", values=(5,))}
    trial = trial_of(workers, "ops.take", call, "torch", "jax")
    [leak] = check(trial, ["errors"])
    assert leak.backends == ("torch",)
    assert "by design: XLA cannot raise" in leak.results["jax"]


@pytest.mark.parametrize(
    ("op", "name"), [("extract_patches_3d", "volumes"), ("extract_patches", "images")]
)
def test_a_volume_without_a_batch_has_its_channels_first_of_all(workers, op, name):
    call = {name: Tensor((2, 1, 1, 3)), "size": (1, 1, 2), "data_format": "channels_first"}
    trial = trial_of(workers, f"ops.image.{op}", call, "torch")
    assert (trial.label.validity, trial.answering) == ("valid", ["torch"])
    assert check(trial, ["channels_moved_last"]) == []


def test_texts_are_padded_to_the_longest_of_their_batch(workers):
    call = {"inputs": Tensor((2,), "string", values=("ant", "ant bee"))}
    trial = trial_of(
        workers, "layers.TextVectorization", call | {"vocabulary": ["ant"]}, "tensorflow"
    )
    assert check(trial, ["batch_size"]) == []
    assert ("padded-to-the-longest", "tensorflow") in trial.log.excused


def test_a_rule_reads_the_whole_of_a_long_message_and_that_holds_none_of_our_stack(workers):
    call = {"images": Tensor((2, 2, 1)), "transform": Tensor((8,), values=(1, 0, 0, 0, 1, 0, 0, 0))}
    trial = trial_of(workers, "ops.image.affine_transform", call, "tensorflow")
    assert check(trial, ["jit"]) == []
    assert ("no-xla-kernel", "tensorflow") in trial.log.excused
    [error] = [outcome.error for outcome in trial.runner.outcomes.values() if outcome.error]
    assert "fuzz/executor" not in error.message


def test_r2_of_labels_without_variance_may_differ_under_jit(workers):
    call = {"y_true": Tensor((1,), values=(-0.3,)), "y_pred": Tensor((1, 1), values=(1.0,))}
    trial = trial_of(workers, "metrics.R2Score", call, "tensorflow")
    assert check(trial, ["jit"]) == []
    assert ("undefined-statistic", "tensorflow") in trial.log.excused


@pytest.mark.parametrize(("counts", "validity"), [((3,), "valid"), ((3, 3, 3), "invalid")])
def test_a_list_of_one_parameter_broadcasts(workers, counts, validity):
    call = {"shape": (2,), "counts": counts, "probabilities": 0.5}
    assert trial_of(workers, "random.binomial", call, "torch").label.validity == validity


@pytest.mark.parametrize(
    "fits", [["{ref: history}, {ref: reduce}"], ["{ref: reduce}, {ref: history}"] * 2]
)
def test_a_history_may_miss_a_later_callback_and_hold_an_earlier_fit(workers, fits):
    text = """
steps:
- {let: x, value: {tensor: [2, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: y, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: y}}}
- {let: history, new: keras.callbacks.History}
- {let: reduce, new: keras.callbacks.ReduceLROnPlateau}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
"""
    fit = "- {call: model.fit, args: {x: {ref: x}, y: {ref: x}, callbacks: [THEM]}}\n"
    program = parse_case((text + "".join(fit.replace("THEM", each) for each in fits)).encode())
    trial = Trial(workers, validated(program, workers.registry.catalog), ["torch"])
    assert trial.label.validity == "valid"
    assert check(trial, ["rewritings"]) == []


def test_metrics_that_read_no_mask_have_one_cause(workers):
    y_pred = Tensor(
        (2, 1), values=(0.9, 0.9), keras_mask=Tensor((2,), "bool", values=(True, False))
    )
    call = {"y_true": Tensor((2, 1), values=(1.0, 0.0)), "y_pred": y_pred}
    trials = (trial_of(workers, f"metrics.{x}", call, "torch") for x in ("Precision", "AUC"))
    (one,), (other,) = (check(trial, ["masked_values_changed"]) for trial in trials)
    assert are_one(*(report_of(x, x.program, [], [], {}) for x in (one, other)))


def test_text_is_not_read_as_the_parameter_of_a_distribution(workers):
    call = {"vocabulary": ["ant", "bee"], "inputs": Tensor((2,), "string")}
    assert check(trial_of(workers, "layers.StringLookup", call, "tensorflow"), CHEAP_ORACLES) == []
