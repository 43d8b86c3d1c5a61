"""Outputs by name, batches that vary, own losses, and objects that are used twice."""

import pytest

from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import parse_case
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.models.rewritings import rewritings_of
from kerasfuzz.fuzz.oracles.table import ORACLES_OF_MODELS
from kerasfuzz.fuzz.oracles.trial import Trial

TWO_HEADS = """\
format: 2
steps:
- {let: x, value: {tensor: [4, 2], static: [null, 2]}}
- {let: t, value: {tensor: [4, 1]}}
- {let: u, value: {tensor: [4, 3]}}
- {let: w, value: {tensor: [4]}}
- {let: price, new: Dense, args: {units: 1, name: price, kernel_regularizer: l2}}
- {let: kind, new: Dense, args: {units: 3, name: kind}}
- {let: a, call: price, args: {inputs: {ref: x}}}
- {let: b, call: kind, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: a}, {ref: b}]}}
"""
LOSSES = "{dict: {kind: {object: keras.losses.Huber}, price: {object: keras.losses.LogCosh}}}"
RMSE = "{object: keras.metrics.RootMeanSquaredError}"
DATA = "x: {ref: x}, y: {dict: {kind: {ref: u}, price: {ref: t}}}"
SEQUENCES = """\
format: 2
steps:
- {let: x, value: {tensor: [4, 3, 2], static: [null, null, 2]}}
- {let: t, value: {tensor: [4, 2]}}
- {let: pool, new: GlobalAveragePooling1D}
- {let: a, call: pool, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: a}}}
- {call: model.predict, args: {x: {ref: x}, source: PyDataset, batch_size: 1, lengths: [2, 2, 3]}}
"""


def compiled(options=""):
    return f"- {{call: model.compile, args: {{loss: {LOSSES}, {options}}}}}\n"


def does(method, options=""):
    return f"- {{call: model.{method}, args: {{{DATA}, {options}}}}}\n"


def trial_of(workers, text, backends=("torch",)):
    return Trial(workers, validated(parse_case(text.encode()), workers.registry.catalog), backends)


@pytest.mark.parametrize(
    ("steps", "way"),
    [
        (compiled(f"metrics: [[mae], [{RMSE}]]") + does("evaluate"), "with outputs given by name"),
        (compiled(f"metrics: [[], [{RMSE}]], written: classes") + does("fit"), "with classes of"),
        (compiled("written: functions") + does("test_on_batch"), "with functions of"),
        (compiled() + does("evaluate") + compiled() + does("fit"), "when compiled again"),
        (compiled() + does("evaluate", "source: scipy"), "from a sparse matrix"),
        (
            "- {let: stop, new: TerminateOnNaN}\n"
            + compiled()
            + does("fit", "callbacks: [{ref: stop}]") * 2,
            "in a second `fit`",
        ),
        (
            "- {let: own, new: keras.callbacks.Callback}\n"
            + compiled()
            + does("fit", "callbacks: [{ref: own}], epochs: 2, batch_size: 3"),
            "with outputs",
        ),
    ],
)
def test_a_sound_way_is_compared_with_a_plainer_one_and_passes(workers, steps, way):
    trial = trial_of(workers, TWO_HEADS + steps)
    assert any(each.way.startswith(way) for each in rewritings_of(trial.program))
    assert [each.actual for each in check(trial, ORACLES_OF_MODELS)] == []
    assert ("rewritings", "torch") in trial.log.exercised


def test_sample_weights_by_name_are_valid_and_keras_fails_on_them(workers):
    weights = "sample_weight: {dict: {kind: {ref: w}, price: {ref: w}}}"
    [failure] = check(trial_of(workers, TWO_HEADS + compiled() + does("fit", weights)))
    assert (failure.label.validity, failure.way) == ("valid", "with outputs given by name")


@pytest.mark.parametrize(
    "steps",
    [
        compiled() + does("fit", "sample_weight: {dict: {kind: {ref: w}}}"),
        compiled("loss_weights: [[1, 2, 3]]") + does("fit"),
        compiled("optimizer: null") + does("fit"),
    ],
)
def test_parts_that_do_not_match_the_outputs_are_not_called_valid(workers, steps):
    assert trial_of(workers, TWO_HEADS + steps).label.validity == "unknown"


def test_batches_of_different_lengths_fail_only_on_tensorflow(workers):
    [failure] = check(trial_of(workers, SEQUENCES, ["torch", "tensorflow"]), ["model_errors"])
    assert failure.backends == ("tensorflow",)
