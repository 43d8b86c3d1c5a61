from collections import Counter
from unittest.mock import Mock

from fuzz.executor.worker.turns import Turns


def simulated(monkeypatch, seconds, novel=()):
    """Return the time that each target gets on a simulated clock, given what its probes take."""
    spent = Counter()
    monkeypatch.setattr("fuzz.executor.worker.turns.time", Mock(monotonic=spent.total))
    turns = Turns(dict.fromkeys(seconds, 1.0))
    while spent.total() < 100:
        name = turns.start()
        spent[name] += seconds[name]
        turns.was_novel = name in novel
    return spent


def test_a_slow_target_gets_little_more_time_than_a_quick_one(monkeypatch):
    spent = simulated(monkeypatch, {"slow": 1.0, "quick": 0.02})
    assert spent["quick"] < spent["slow"] < 1.5 * spent["quick"]


def test_a_target_that_keeps_reaching_new_things_gets_more(monkeypatch):
    spent = simulated(monkeypatch, {"novel": 0.1, "dull": 0.1}, novel=["novel"])
    assert spent["novel"] > 2 * spent["dull"]
