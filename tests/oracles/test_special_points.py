"""A campaign also checks gradients at zeros and ties. The fault is a fixture."""

from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine import jobs
from kerasfuzz.fuzz.engine.judge import Judge
from tests.programs import single


def test_a_gradient_that_is_wrong_only_at_zero_is_found_from_plain_data(planted_workers):
    judge = Judge(planted_workers)
    case = single(judge.registry, "keras.layers.ELU", name="faulty", inputs=Tensor((1, 2)))
    plain = [jobs.check(judge, jobs.Check(case, ["torch"], ["gradients"], x)) for x in range(12)]
    assert not any(each.failures for each in plain)
    special = [jobs.check(judge, job) for each in plain for job in each.follow_ups]
    assert all(each.signal and not each.follow_ups for each in special)
    failures = [failure for each in special for failure in each.failures]
    assert {each.symptom for each in failures} == {Symptom.NOT_FINITE}
    assert {each.call.args["inputs"].fill for each in failures} == {"zeros", "some_zeros"}


def test_a_check_is_repeated_with_other_data_where_that_is_valid(planted_workers):
    name, judge = "planted_faults.OverflowingSoftmax", Judge(planted_workers)
    case = single(planted_workers.registry, name, faulty=True, x=Tensor((2, 3)))
    job = jobs.Check(case, ["torch"], ["errors"], seed=0, fills=["ties", "large", "zeros"])
    found = [[x.oracle for x in each.failures] for each in jobs.check_all(judge, [job])]
    assert found == [[], [], ["finite"]]
