"""What breaks only while a model learns is put down to the part at fault. These are fixtures."""

import math

import pytest

from kerasfuzz.corpus.traits import EMPTY
from kerasfuzz.fuzz.engine.investigation import investigate
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.planting import Fault, planted
from tests.programs import read

ABORTING = "public_bugs.AbortingCrossentropy"
TRAINED = """
target: Dense
init: {{units: 1}}
call: {{inputs: {{tensor: [2, 3, 1], static: [null, 3, 1]}}}}
chain: [{chain}]
train: {{loss: {{object: {loss}}}, y: {{tensor: [2, 3, 1], dtype: {dtype}}}}}
"""


def failure_of(workers, loss, dtype="float32", chain=""):
    program = read(TRAINED.format(loss=loss, dtype=dtype, chain=chain), workers.registry)
    [failure] = check(Trial(workers, program, ["torch"]), ["training"])
    return failure


@pytest.mark.parametrize(
    ("loss", "init", "kind"),
    [
        (ABORTING, "{}", "crash"),
        ("planted_faults.DetachedLoss", "{faulty: true}", "wrong-gradient"),
    ],
)
def test_a_loss_is_blamed_for_its_backward_pass(planted_workers, loss, init, kind):
    failure = failure_of(planted_workers, f"{loss}, init: {init}")
    assert (failure.target, failure.kind) == (loss, kind)


def test_a_wrong_gradient_in_another_part_does_not_hide_a_crash(planted_workers):
    link = "{object: planted_faults.HalvesItsGradient, init: {faulty: true}}"
    failure = failure_of(planted_workers, ABORTING, chain=link)
    assert (failure.target, failure.kind) == (ABORTING, "crash")


def test_the_blame_moves_to_the_loss_once_minimizing_lets_it_be_judged_alone(planted_workers):
    failure = failure_of(planted_workers, ABORTING, "bfloat16")
    assert failure.target == "keras.layers.Dense"
    done = investigate(Judge(planted_workers), failure, math.inf)
    assert (done.report.target, done.report.results["torch"].stage) == (ABORTING, "backward")
    assert done.failure.call.args["y_pred"].shape == (1, 1, 1)


EVALUATED = """
format: 2
steps:
- {{let: x, value: {{tensor: [1, 1], static: [null, 1]}}}}
- {{let: dense, new: keras.layers.Dense, args: {{units: 1}}}}
- {{let: y, call: dense, args: {{inputs: {{ref: x}}}}}}
- {{let: model, model: {{inputs: {{ref: x}}, outputs: {{ref: y}}}}}}
- {{call: model.compile, args: {{loss: mse}}}}
- {{call: model.evaluate, args: {{x: {{tensor: [{samples}, 1]}}, y: {{tensor: [{samples}, 1]}}}}}}
"""


@pytest.mark.parametrize(("samples", "is_empty"), [(0, True), (2, False)])
def test_a_models_data_without_samples_is_no_ordinary_input(workers, samples, is_empty):
    program = read(EVALUATED.format(samples=samples), workers.registry)
    assert (EMPTY in Trial(workers, program, ["numpy"]).traits) == is_empty


def test_of_two_ways_that_disagree_a_third_says_which_is_wrong(workers):
    text = EVALUATED.format(samples=2).replace("mse", "{object: keras.losses.MeanSquaredError}")
    other = (
        text.splitlines()[-1]
        .replace("evaluate", "test_on_batch")
        .replace("]}}}", "], fill: large}}}")
    )
    program = read(
        text.replace("- {call: model.evaluate", f"{other}\n- {{call: model.evaluate"),
        workers.registry,
    )
    old = "self.reset_metrics()\n\n        logs = self.test_function([data])"
    stale = Fault("keras.src.backend.torch.trainer", "Trainer.test_on_batch", old, old[22:].strip())
    [failure] = check(Trial(planted(workers, stale), program, ["torch"]), ["rewritings"])
    assert failure.target == "keras.Model.test_on_batch"
