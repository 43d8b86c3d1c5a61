import random
from collections import Counter
from dataclasses import replace

from fuzz.campaign.inbox import Inbox
from fuzz.campaign.scheduler import Scheduler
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
        scheduler.next_targets()
    (favourite, visits), (_, next_most) = scheduler.visits.most_common(2)
    assert favourite == "target7"
    assert visits > 2 * next_most


def test_a_target_with_more_to_try_is_visited_more(registry):
    broad, narrow = (registry[f"keras.{name}"].breadth for name in ("layers.LSTM", "ops.sin"))
    scheduler = Scheduler(TARGETS | {"target7": broad / narrow}, Counter(), random.Random(0), True)
    for _ in range(500):
        scheduler.next_targets()
    assert scheduler.visits.most_common(1)[0][0] == "target7"


def test_a_costly_oracle_gets_time_by_what_it_finds():
    scheduler = Scheduler(TARGETS, Counter(), random.Random(0), guided=True)
    scheduler.findings_by_oracle["jit"] = 4
    budgets = scheduler.oracle_budgets({"errors": 100, "config": 100})
    assert budgets["jit"] > 4 * budgets["graph"] > 4 * budgets["config"] > 0


def test_the_inbox_hands_out_the_highest_rank_first_and_one_of_a_bucket_at_a_time(tmp_path):
    inbox = Inbox(Findings(tmp_path))
    leak, error = (stored_failures()[name][0] for name in ("batchnorm-mask", "kron-rank-3"))
    assert [inbox.add(each) for each in (leak, error, replace(error))] == [True, True, False]
    assert [inbox.take() for _ in range(3)] == [error, leak, None]
    inbox.finish(error, was_new=False)
    assert inbox.take() == error
