"""Backends that differ only by rounding give no finding."""

import numpy as np
import pytest

from kerasfuzz.corpus.backends import JAX
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.rounding import in_float64
from kerasfuzz.fuzz.oracles.sides import Look, plain
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES as CHEAP
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.programs import single

BACKENDS = ["torch", "tensorflow"]
FAR_FROM_ZERO = Tensor((1, 4), values=(3000.1, 3000.7, 3001.3, 3000.2))


@pytest.mark.parametrize(
    ("name", "x"), [("Cancellation", FAR_FROM_ZERO), ("LongSum", Tensor((1, 3000)))]
)
def test_a_large_difference_is_excused_if_float64_explains_it(planted_workers, name, x):
    case = single(planted_workers.registry, f"planted_faults.{name}", x=x)
    trial = Trial(planted_workers, case, BACKENDS)
    assert check(trial, CHEAP) == []
    assert "rounding" in {rule for rule, _ in trial.log.excused}


def test_float16_may_differ_in_its_last_digits(planted_workers):
    case = single(planted_workers.registry, "keras.ops.cumsum", x=Tensor((300,), "float16"))
    trial = Trial(planted_workers, case, BACKENDS)
    assert check(trial, CHEAP) == []
    assert trial.label.validity == "valid"
    [one], [other] = map(trial.result, BACKENDS)
    assert not np.array_equal(one.data, other.data)


def test_a_pixel_that_falls_on_a_half_may_be_rounded_either_way(workers):
    images = Tensor((7, 4, 3), "uint8", fill="signed")
    case = single(workers.registry, "keras.ops.image.resize", images=images, size=(9, 7))
    trial = Trial(workers, case, BACKENDS)
    assert check(trial, ["values"]) == []
    assert "rounding" in {rule for rule, _ in trial.log.excused}


def test_a_pixel_that_is_truncated_on_one_backend_is_a_failure(workers):
    images = Tensor((1, 2, 1), "uint8", values=(0, 100))
    shift = Tensor((8,), values=(1, 0, 0.018, 0, 1, 0, 0, 0))
    case = single(
        workers.registry, "keras.ops.image.affine_transform", images=images, transform=shift
    )
    assert check(Trial(workers, case, BACKENDS), ["values"])


def test_float64_arrives_as_float64(workers):
    trial = Trial(workers, single(workers.registry, "keras.ops.sin", x=Tensor((2,))), ["jax"])
    assert [leaf.dtype for leaf in in_float64(plain(trial), Look(trial, JAX))] == ["float64"]
