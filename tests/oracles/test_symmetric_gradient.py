"""The gradient of `cholesky` is judged on every backend, with no excuse."""

import pytest

from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.planting import Fault, planted
from tests.programs import read

CASE = (
    "{target: ops.cholesky, call: {x: {tensor: [2, 2], values: [5.1, 0.4, 0.4, 4.4]}, upper: %s}}"
)
HALVED = Fault(
    "keras.src.backend.torch.ops.linalg",
    "cholesky",
    "linalg.cholesky(x,",
    "linalg.cholesky((x + x.detach()) / 2,",
)


@pytest.mark.parametrize("upper", ["false", "true"])
def test_the_sound_gradient_needs_no_excuse(workers, registry, upper):
    trial = Trial(workers, read(CASE % upper, registry), ["torch", "tensorflow", "jax"])
    assert (check(trial, ["gradients"]), trial.log.excused) == ([], set())


def test_half_the_gradient_is_a_failure(workers, registry):
    trial = Trial(planted(workers, HALVED), read(CASE % "false", registry), ["torch"])
    assert [failure.kind for failure in check(trial, ["gradients"])] == ["wrong-gradient"]
