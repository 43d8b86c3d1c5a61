"""Finite differences judge a gradient rightly where part of the computation is in float32."""

import numpy as np
import pytest

from corpus.values import Case, Tensor
from fuzz.oracles import finite_differences
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial

# In float32, a fine step moves the zero and neither of the others.
WITH_A_ZERO = Tensor((1, 3), values=(0.5, 0.0, 0.75))


@pytest.mark.parametrize("backend", ["jax", "torch", "tensorflow"])
def test_the_measured_gradient_is_the_true_one(workers, backend):
    case = Case("keras.layers.Activation", {"activation": "tanh"}, {"inputs": WITH_A_ZERO})
    weighted_derivative = np.cos(np.arange(3)) / np.cosh(WITH_A_ZERO.values) ** 2
    measured = finite_differences.gradient(Trial(workers, case, [backend]), 0, [backend])
    np.testing.assert_allclose(measured, weighted_derivative, rtol=1e-4)


@pytest.mark.parametrize("x", [WITH_A_ZERO, Tensor((2, 3))], ids=["with a zero", "plain"])
@pytest.mark.parametrize(("faulty", "kinds"), [(False, []), (True, ["wrong-gradient"])])
def test_a_cast_to_float32_neither_raises_an_alarm_nor_hides_a_fault(
    planted_workers, x, faulty, kinds
):
    case = Case("planted_faults.SquaresInFloat32", {"faulty": faulty}, {"x": x})
    failures = check(Trial(planted_workers, case, ["torch"]), ["gradients"]).failures
    assert [failure.kind for failure in failures] == kinds
