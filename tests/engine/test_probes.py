"""A probe notices enough by itself to say which programs are to be checked first."""

import random

import pytest

from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine.jobs import Check, Material, Visit, check_all, probe
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.selection import Selection
from kerasfuzz.fuzz.feedback.pairs import Seen
from tests.programs import single


@pytest.mark.parametrize(
    ("name", "words"),
    [("MisstatesItsShape", "shape"), ("MisstatesItsDtype", " for "), ("RaisesOnTorch", "Error")],
)
def test_a_probe_notices_and_the_first_of_its_kind_is_checked(planted_workers, name, words):
    parent = single(
        planted_workers.registry, f"planted_faults.{name}", faulty=True, x=Tensor((2, 3))
    )
    visit = Visit(parent.target, "torch", ["torch"], probes=40, checks=0)
    probes = probe(Judge(planted_workers), visit, Material(0, [parent]))
    odd = [each for each in probes if words in each.anomaly and each.program.is_one_api]
    selection = Selection(Seen(), random.Random(0))
    assert [each.program for each in selection.checks(visit, odd[:1], [])] == [odd[0].program]
    assert list(selection.checks(visit, odd[:1], [])) == []


def test_nothing_is_odd_in_valid_calls_of_a_sound_op(workers):
    visit = Visit("keras.ops.ones_like", "torch", ["torch"], probes=40)
    probes = [each for each in probe(Judge(workers), visit, Material(0)) if each.program.is_one_api]
    assert {each.anomaly for each in probes if each.label.validity == "valid"} == {""}


def test_a_check_goes_through_the_dtypes_that_are_valid(workers):
    program = single(workers.registry, "keras.ops.erfinv", x=Tensor((3,)))
    job = Check(program, ["torch"], ["errors"], seed=0, dtypes=["bfloat16", "bool"])
    done = check_all(Judge(workers), [job])
    dtypes = [each.check.program.calls[0].args["x"].dtype for each in done]
    assert dtypes == ["float32", "bfloat16"]
