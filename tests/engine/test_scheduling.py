import random
from collections import Counter
from dataclasses import replace

from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine.backlog import Backlog
from kerasfuzz.fuzz.engine.jobs import Done
from kerasfuzz.fuzz.engine.schedule import Schedule
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.findings import Findings
from tests.campaigns import WatchedCampaign
from tests.triage.samples import SCRIPT, made_up_call, made_up_failure, stored_failures

TARGETS = {f"target{number}": 1.0 for number in range(50)}


def visits(schedule, count, rng):
    return [schedule.next_visit(rng).target for _ in range(count)]


def test_every_target_is_visited_before_one_that_yields_is_favoured():
    schedule, rng = Schedule(TARGETS, ["torch"], ["torch"]), random.Random(0)
    schedule.reward("target7", 100)
    assert sorted(visits(schedule, 50, rng)) == sorted(TARGETS)
    for _ in range(3000):
        schedule.reward("target7", 3)
        schedule.next_visit(rng)
    (favourite, most), (_, next_most) = schedule.visits.most_common(2)
    assert favourite == "target7"
    assert most > 1.3 * next_most


def test_no_target_waits_long_for_its_next_visit():
    schedule = Schedule(TARGETS, ["torch"], ["torch"], visits=Counter(TARGETS.keys()))
    rng = random.Random(0)
    for _ in range(10):
        assert set(visits(schedule, 75, rng)) == set(TARGETS)


def test_a_target_with_more_to_try_is_visited_more(registry):
    broad, narrow = (registry[f"keras.{name}"].breadth for name in ("layers.LSTM", "ops.sin"))
    schedule = Schedule(TARGETS | {"target7": broad / narrow}, ["torch"], ["torch"])
    visits(schedule, 1000, random.Random(0))
    assert schedule.visits.most_common(1)[0][0] == "target7"


def test_the_highest_rank_is_handed_out_first_and_one_of_a_bucket_at_a_time(tmp_path):
    backlog = Backlog(Findings(tmp_path))
    leak, error = (stored_failures()[name][0] for name in ("batchnorm-mask", "kron-rank-3"))
    assert [backlog.add(each) for each in (leak, error, replace(error))] == [True, True, False]
    assert [backlog.take() for _ in range(3)] == [error, leak, None]
    backlog.finish(error, was_new=False, executions=1)
    assert backlog.take() == error


def test_an_api_whose_failures_prove_known_at_great_cost_becomes_minor(tmp_path):
    backlog, error = Backlog(Findings(tmp_path)), stored_failures()["kron-rank-3"][0]
    for _ in range(2):
        backlog.add(error)
    backlog.finish(backlog.take(["major"]), was_new=False, executions=10_000)
    assert (backlog.take(["major"]), backlog.take(["minor"])) == (None, error)


def test_a_minor_failure_past_its_share_waits_for_the_end_of_the_run(tmp_path):
    backlog, leak = Backlog(Findings(tmp_path)), stored_failures()["batchnorm-mask"][0]
    for _ in range(2):
        backlog.add(leak)
    assert backlog.take(["major"]) is None
    backlog.finish(backlog.take(), was_new=True, executions=2000)
    assert backlog.tiers_due(spent=10_000, progress=0.5) == []
    assert backlog.tiers_due(spent=19_000, progress=0.99) == ["minor"]
    assert backlog.tiers_due(spent=100_000, progress=0.5) == ["minor"]


def test_functions_are_swept_first_and_then_models_come_whenever_they_have_room(registry):
    names = ["keras.Model.fit", "keras.layers.Dense", "keras.ops.sin", "keras.losses.Huber"]
    apis = {name: registry[name].api for name in names}
    schedule = Schedule(dict.fromkeys(names, 1.0), ["jax"], ["jax", "torch"], apis=apis)
    first = [schedule.next_visit(random.Random(0), room) for room in (True, True, True, False)]
    assert [each.target for each in first[2:]] == ["keras.Model.fit", "keras.layers.Dense"]
    assert [each.is_a_sweep for each in first] == [True, True, False, True]
    later = (schedule.next_visit(random.Random(seed), False) for seed in range(12))
    assert {each.target for each in (*first, *later) if each.probes_the_guide} == {"keras.ops.sin"}


def test_a_visit_checks_more_models_the_less_they_have_cost(registry):
    def second_visit(spent):
        apis = {"keras.Model": registry["keras.Model"].api}
        schedule = Schedule({"keras.Model": 1.0}, ["jax"], ["jax"], apis=apis)
        schedule.next_visit(random.Random(0))
        schedule.spent["keras.Model"] = spent
        return schedule.next_visit(random.Random(0))

    cheap, costly = second_visit(20), second_visit(2000)
    assert cheap.checks == cheap.probes > 5 * costly.checks > 0


def test_a_target_is_set_aside_sooner_for_hangs_than_for_crashes():
    schedule = Schedule({"hangs": 1, "crashes": 1}, ["jax"], ["jax"])
    for _ in range(2):
        for name in schedule.breadths:
            schedule.is_set_aside_by_death(name, name == "hangs")
    assert schedule.targets == ["crashes"]


def test_models_wait_while_they_have_had_their_share(workers, tmp_path):
    campaign = WatchedCampaign(workers, tmp_path, ["keras.Model.fit", "keras.ops.sin"])
    campaign.tally.counts.update(executions=100, checks=1)

    def visited():
        return {campaign.search.next_step().call[1].target for _ in range(9)}

    campaign.search._on_models = Done(None, 90, 0.0)
    assert visited() == {"keras.ops.sin"}
    campaign.tally.counts.update(executions=900)
    assert "keras.Model.fit" in visited()


def test_a_family_on_valid_input_gets_one_case_of_each_api(tmp_path):
    def widening(name):
        call = made_up_call(f"keras.ops.{name}", x=Tensor((1,), "float16"))
        return made_up_failure(call, kind="static-dtype", symptom=Symptom.DTYPE, detail=("half",))

    first, other, findings = widening("sin"), widening("cos"), Findings(tmp_path)
    findings.add(report_of(first, first.program, (), (), {}), SCRIPT)
    backlog = Backlog(findings)
    for failure in (first, other, other):
        assert findings.explaining(failure)
        backlog.add(failure)
    assert backlog.take() == other
    backlog.finish(other, was_new=False, executions=1)
    assert backlog.take() is None
