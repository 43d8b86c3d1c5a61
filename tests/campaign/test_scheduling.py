import random
from collections import Counter
from dataclasses import replace
from itertools import count
from unittest.mock import Mock

from fuzz.engine.backlog import Inbox
from fuzz.engine.pacing import Clock, tiers_due
from fuzz.engine.schedule import Scheduler
from tests.triage.samples import stored_failures
from triage.findings import Findings

TARGETS = {f"target{number}": 1.0 for number in range(100)}


def test_every_target_is_visited_before_one_that_yields_is_favoured():
    scheduler = Scheduler(TARGETS, Counter(), random.Random(0), guided=True)
    first = [name for _ in range(4) for name in scheduler.next_targets()]
    assert len(first) == len(set(first)) == 96
    assert set(scheduler.next_targets()) >= set(TARGETS) - set(first)
    for _ in range(200):
        scheduler.reward("target7", 3)
        scheduler.tries.update(dict.fromkeys(scheduler.next_targets(), 20))
    (favourite, visits), (_, next_most) = scheduler.visits.most_common(2)
    assert favourite == "target7"
    assert visits > 2 * next_most


def test_a_target_whose_cases_were_never_checked_comes_back_first():
    scheduler = Scheduler(TARGETS, Counter(TARGETS.keys()), random.Random(0), guided=True)
    scheduler.tries.update({name: 50 for name in TARGETS if name != "target7"})
    for name in list(TARGETS)[20:40]:
        scheduler.reward(name, 100)
    assert any("target7" in scheduler.next_targets() for _ in range(2))


def test_no_target_waits_long_for_its_next_visit():
    scheduler = Scheduler(TARGETS, Counter(TARGETS.keys()), random.Random(0), guided=True)
    for _ in range(20):
        assert {name for _ in range(9) for name in scheduler.next_targets()} == set(TARGETS)


def test_a_target_with_more_to_try_is_visited_more(registry):
    broad, narrow = (registry[f"keras.{name}"].breadth for name in ("layers.LSTM", "ops.sin"))
    scheduler = Scheduler(TARGETS | {"target7": broad / narrow}, Counter(), random.Random(0), True)
    for _ in range(500):
        scheduler.next_targets()
    assert scheduler.visits.most_common(1)[0][0] == "target7"


def test_a_costly_oracle_gets_time_by_what_it_finds():
    scheduler = Scheduler(TARGETS, Counter(), random.Random(0), guided=True)
    scheduler.findings_by_oracle["jit"] = 40
    budgets = scheduler.oracle_budgets({"errors": 100, "config": 100})
    assert budgets["jit"] > 4 * budgets["graph"] > 0


def test_an_oracle_that_has_overspent_gets_a_turn_only_now_and_then():
    scheduler = Scheduler(TARGETS, Counter(), random.Random(0), guided=True)
    turns = [scheduler.oracle_budgets({"errors": 100, "jit": 100})["jit"] > 0 for _ in range(200)]
    assert 0 < sum(turns) < 50


def test_the_inbox_hands_out_the_highest_rank_first_and_one_of_a_bucket_at_a_time(tmp_path):
    inbox = Inbox(Findings(tmp_path))
    leak, error = (stored_failures()[name][0] for name in ("batchnorm-mask", "kron-rank-3"))
    assert [inbox.add(each) for each in (leak, error, replace(error))] == [True, True, False]
    assert [inbox.take() for _ in range(3)] == [error, leak, None]
    inbox.finish(error, was_new=False)
    assert inbox.take() == error


def test_minor_failures_are_handed_out_and_timed_apart(tmp_path):
    inbox = Inbox(Findings(tmp_path))
    leak = stored_failures()["batchnorm-mask"][0]
    inbox.add(leak)
    assert (inbox.count("major"), inbox.count("minor")) == (0, 1)
    assert inbox.take(["major"]) is None
    inbox.finish(inbox.take(["minor"]), was_new=True)
    assert inbox.seconds_spent("major") == 0 < inbox.seconds_spent("minor")


def test_an_api_whose_failures_prove_known_at_great_cost_becomes_minor(tmp_path, monkeypatch):
    inbox, error = Inbox(Findings(tmp_path)), stored_failures()["kron-rank-3"][0]
    monkeypatch.setattr("fuzz.engine.backlog.time", Mock(monotonic=count(step=60).__next__))
    for _ in range(2):
        inbox.add(error)
    inbox.finish(inbox.take(["major"]), was_new=False)
    assert (inbox.count("major"), inbox.count("minor")) == (0, 1)


def test_a_minor_failure_past_its_share_waits_for_the_end_of_the_run(tmp_path, monkeypatch):
    inbox, leak = Inbox(Findings(tmp_path)), stored_failures()["batchnorm-mask"][0]
    monkeypatch.setattr("fuzz.engine.backlog.time", Mock(monotonic=count(step=60).__next__))
    inbox.add(leak)
    inbox.finish(inbox.take(), was_new=True)
    assert tiers_due(inbox, Clock(total=300, elapsed=150), jobs=1) == ["major"]
    assert tiers_due(inbox, Clock(total=300, elapsed=295), jobs=1) == ["major", "minor"]
    assert tiers_due(inbox, Clock(total=3000, elapsed=1500), jobs=1) == ["major", "minor"]
