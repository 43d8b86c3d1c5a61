"""Backends that differ only by rounding give no finding."""

import numpy as np
import pytest

from corpus.values import Case, Tensor
from fuzz.oracles.check import ORACLES, check
from fuzz.oracles.trial import Trial

BACKENDS = ["torch", "tensorflow"]
CHEAP = [name for name, oracle in ORACLES.items() if not oracle.is_costly]
FAR_FROM_ZERO = Tensor((1, 4), values=(3000.1, 3000.7, 3001.3, 3000.2))


@pytest.mark.parametrize(
    "case",
    [
        Case("planted_faults.Cancellation", call={"x": FAR_FROM_ZERO}),
        Case("planted_faults.LongSum", call={"x": Tensor((1, 3000))}),
    ],
    ids=["cancellation", "long sum"],
)
def test_a_large_difference_is_excused_if_float64_explains_it(planted_workers, case):
    trial = Trial(planted_workers, case, BACKENDS)
    assert check(trial, CHEAP).failures == []
    assert "rounding" in {rule for rule, _ in trial.excused}


def test_float16_may_differ_in_its_last_digits(planted_workers):
    case = Case("keras.ops.cumsum", call={"x": Tensor((300,), "float16")})
    trial = Trial(planted_workers, case, BACKENDS)
    assert check(trial, CHEAP).failures == []
    assert trial.label.validity == "valid"
    [one], [other] = map(trial.result, BACKENDS)
    assert not np.array_equal(one.data, other.data)
