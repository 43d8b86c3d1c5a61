"""A campaign also checks gradients at zeros and ties. The fault is planted in a copy of Keras."""

import random

from corpus.values import Case, Tensor
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial

# The values stay the same, but the root has no gradient at zero.
THROUGH_A_ROOT = ("backend/torch/ops/numpy.py", "torch.sin(x)", "torch.sin(x) + 0 * (x * x).sqrt()")


def test_a_gradient_that_is_wrong_only_at_zero_is_found_from_plain_data(edited_keras):
    case, rng = Case("keras.ops.sin", call={"x": Tensor((2,))}), random.Random(0)
    with Workers(Setup(edited_keras(THROUGH_A_ROOT)), ["torch"]) as workers:
        assert check(Trial(workers, case, ["torch"]), ["gradients"]).failures == []
        trials = (Trial(workers, case, ["torch"], rng=rng) for _ in range(12))
        failures = [each for trial in trials for each in check(trial, ["gradients"]).failures]
    assert {(f.symptom, f.case.call["x"].fill) for f in failures} == {("not finite", "zeros")}
