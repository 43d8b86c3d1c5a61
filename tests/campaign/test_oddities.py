"""A probe notices enough by itself to say which cases are to be checked first."""

import pytest

from fuzz.executor.protocol import Candidate, Explore
from tests.oracles.test_planted_faults import FAULTS

MAX_SLICES = 40


def probed(workers, name, backend):
    seed_case = next(fault for fault in FAULTS if fault.name == name).case(faulty=True)
    for seed in range(MAX_SLICES):
        request = Explore({seed_case.target: 1}, [seed_case], seed, 0.3, example=seed_case)
        yield from (x for x in workers.explore(request, backend) if isinstance(x, Candidate))


@pytest.mark.parametrize(
    ("name", "words"),
    [("MisstatesItsShape", "shape"), ("MisstatesItsDtype", " for "), ("RaisesOnTorch", "Error")],
)
def test_a_probe_notices(planted_workers, name, words):
    assert any(words in each.anomaly for each in probed(planted_workers, name, "torch"))


def test_nothing_is_odd_in_valid_calls_of_a_sound_op(workers):
    request = Explore({"keras.ops.ones_like": 1}, [], seed=0, seconds=0.5, guided=False)
    candidates = [x for x in workers.explore(request, "torch") if isinstance(x, Candidate)]
    assert {each.anomaly for each in candidates if each.label.validity == "valid"} == {""}
