"""Finite differences judge a gradient rightly where part of the computation is in float32."""

import numpy as np
import pytest

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.oracles import finite_differences
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.sides import Look
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.programs import single

# In float32, a fine step moves the zero and neither of the others.
WITH_A_ZERO = Tensor((1, 3), values=(0.5, 0.0, 0.75))


@pytest.mark.parametrize("backend", ["jax", "torch", "tensorflow"])
def test_the_measured_gradient_is_the_true_one(workers, backend):
    case = single(workers.registry, "keras.activations.tanh", x=WITH_A_ZERO)
    like = Leaf((1, 3), "float32", np.zeros((1, 3)))
    weighted_derivative = np.cos(np.arange(3)) / np.cosh(WITH_A_ZERO.values) ** 2
    measured = finite_differences.measured(
        [Look(Trial(workers, case, [backend]), Backend(backend))], 0, like
    )
    np.testing.assert_allclose(measured, weighted_derivative, rtol=1e-4)


@pytest.mark.parametrize("x", [WITH_A_ZERO, Tensor((2, 3))], ids=["with a zero", "plain"])
@pytest.mark.parametrize(("faulty", "kinds"), [(False, []), (True, ["wrong-gradient"])])
def test_a_cast_to_float32_neither_raises_an_alarm_nor_hides_a_fault(
    planted_workers, x, faulty, kinds
):
    case = single(planted_workers.registry, "planted_faults.SquaresInFloat32", faulty=faulty, x=x)
    failures = check(Trial(planted_workers, case, ["torch"]), ["gradients"])
    assert [failure.kind for failure in failures] == kinds
