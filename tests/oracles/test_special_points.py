"""A campaign also checks gradients at zeros and ties. The fault is planted in a copy of Keras."""

import random

from corpus.case import Case, Tensor
from fuzz.lab.lab import Lab
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial
from fuzz.protocol import Setup

# The values stay the same, but the root has no gradient at zero.
THROUGH_A_ROOT = ("backend/torch/ops/numpy.py", "torch.sin(x)", "torch.sin(x) + 0 * (x * x).sqrt()")


def test_a_gradient_that_is_wrong_only_at_zero_is_found_from_plain_data(edited_keras):
    case, rng = Case("keras.ops.sin", call={"x": Tensor((2,))}), random.Random(0)
    with Lab(Setup(edited_keras(THROUGH_A_ROOT)), ["torch"]) as lab:
        assert check(Trial(lab, case, ["torch"]), ["gradients"]).failures == []
        trials = (Trial(lab, case, ["torch"], rng=rng) for _ in range(12))
        failures = [each for trial in trials for each in check(trial, ["gradients"]).failures]
    assert {(f.symptom, f.case.call["x"].fill) for f in failures} == {("not finite", "zeros")}
