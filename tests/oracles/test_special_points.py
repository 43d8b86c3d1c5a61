"""A campaign also checks gradients at zeros and ties. The fault is a fixture."""

import random

from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.programs import single


def test_a_gradient_that_is_wrong_only_at_zero_is_found_from_plain_data(planted_workers):
    workers, rng = planted_workers, random.Random(0)
    case = single(workers.registry, "keras.layers.ELU", name="faulty", inputs=Tensor((1, 2)))
    assert check(Trial(workers, case, ["torch"]), ["gradients"]) == []
    trials = (Trial(workers, case, ["torch"], rng=rng) for _ in range(12))
    failures = [each for trial in trials for each in check(trial, ["gradients"])]
    assert {(f.symptom, f.call.args["inputs"].fill) for f in failures} == {("not finite", "zeros")}
