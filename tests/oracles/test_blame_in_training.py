"""What breaks only while a model learns is put down to the part at fault. These are fixtures."""

import math
from dataclasses import replace

import pytest

from corpus.values import Case, Object, Tensor
from fuzz.engine.investigation import investigate
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial

ABORTING = "public_bugs.AbortingCrossentropy"


def trained_with(loss, dtype="float32"):
    inputs = Tensor((2, 3, 1), static=(None, 3, 1))
    train = {"loss": loss, "y": Tensor((2, 3, 1), dtype)}
    return Case("keras.layers.Dense", {"units": 1}, {"inputs": inputs}, train=train)


def failure_of(workers, case):
    [failure] = check(Trial(workers, case, ["torch"]), ["training"]).failures
    return failure


@pytest.mark.parametrize(
    ("loss", "kind"),
    [
        (Object(ABORTING), "crash"),
        (Object("planted_faults.DetachedLoss", {"faulty": True}), "wrong-gradient"),
    ],
)
def test_a_loss_is_blamed_for_its_backward_pass(planted_workers, loss, kind):
    failure = failure_of(planted_workers, trained_with(loss))
    assert (failure.target, failure.kind) == (loss.name, kind)


def test_a_wrong_gradient_in_another_part_does_not_hide_a_crash(planted_workers):
    link = Object("planted_faults.HalvesItsGradient", {"faulty": True})
    failure = failure_of(planted_workers, replace(trained_with(Object(ABORTING)), chain=[link]))
    assert (failure.target, failure.kind) == (ABORTING, "crash")


def test_the_blame_moves_to_the_loss_once_minimizing_lets_it_be_judged_alone(planted_workers):
    case = trained_with(Object(ABORTING), "bfloat16")
    failure = failure_of(planted_workers, case)
    assert failure.target == "keras.layers.Dense"
    report = investigate(planted_workers, failure, ["torch"], seconds=math.inf).report
    assert (report.target, report.results["torch"].stage) == (ABORTING, "backward")
    assert report.minimized.call["y_pred"].shape == (1, 1, 1)
