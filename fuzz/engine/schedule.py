"""Decides which target is next: a sweep of all, and then those that still yield."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from kerasfuzz.corpus.api import Api
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.jobs import Visit
from kerasfuzz.fuzz.feedback.signal import Signal
from kerasfuzz.fuzz.mutation.mutator import Mix

_TARGETS_A_FURTHER_PICK = 100
_OF_ANY_MODEL = ("Model", "models", "saving")


class _Tier(IntEnum):
    """By the cost of a check. Every function has a first visit before any other target."""

    FUNCTION, OBJECT, MODEL = range(3)


@dataclass
class Schedule:
    # For each target, how much there is to try in it.
    breadths: dict[str, float]
    guides: Sequence[str]
    backends: Sequence[str]
    mix: Mix = tuning.MIX
    # In all runs on the output folder.
    visits: Counter[str] = field(default_factory=Counter)
    # What each target is, where that is known.
    apis: Mapping[str, Api] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.targets = list(self.breadths)
        self._yields: dict[str, float] = defaultdict(float)
        self._deaths: Counter[str] = Counter()
        self._visits_now: Counter[str] = Counter()
        self.spent: Counter[str] = Counter()
        self._drawn: Counter[str] = Counter()
        self._last_turn: Counter[str] = Counter()
        self._turn = 0
        # Those that have their turn before any other.
        self.urgent: list[str] = []
        self._next: list[str] = []
        self._has_visited_all = False

    def _weight(self, name: str) -> float:
        untried = tuning.UNTRIED_WEIGHT / (1 + self._visits_now[name] / tuning.FEW_VISITS)
        slowness = self.spent[name] / max(self._visits_now[name], 1) / tuning.EXECUTIONS_PER_VISIT
        promise = 1 + untried + min(self._yields[name], tuning.MOST_YIELD)
        is_broad = self.is_a_model(name) and self.apis[name].family in _OF_ANY_MODEL
        breadth = tuning.BREADTH_OF_MODELS if is_broad else 1
        return promise * self.breadths[name] * breadth / max(slowness, 1)

    @property
    def has_unvisited(self) -> bool:
        self._has_visited_all = self._has_visited_all or all(map(self.visits.get, self.targets))
        return not self._has_visited_all

    def is_a_model(self, name: str) -> bool:
        return self._tier(name) is _Tier.MODEL

    @property
    def has_other_than_models(self) -> bool:
        return any(name in self.apis and not self.is_a_model(name) for name in self.targets)

    def _most_overdue(self, names: Sequence[str], rng: random.Random) -> list[str]:
        """Ranking them all costs more than the rest of a visit, so it yields a few at a time."""
        waits = {n: self._turn - self._last_turn[n] + rng.random() for n in names}
        count = 1 + len(waits) // _TARGETS_A_FURTHER_PICK
        return heapq.nlargest(count, waits, key=lambda each: waits[each] * self._weight(each))

    def _eligible(self, with_models: bool) -> list[str]:
        """Models take their share of the work as soon as they have room."""
        models = [name for name in self.targets if self.is_a_model(name)]
        others = [name for name in self.targets if not self.is_a_model(name)]
        unvisited = (name for name in others if not self.visits[name])
        is_early = any(self._tier(name) is _Tier.FUNCTION for name in unvisited)
        return models if models and with_models and not is_early else others or models

    def next_visit(self, rng: random.Random, with_models: bool = True) -> Visit:
        """Visits come in proportion to weight. A draw by weight would leave long gaps."""
        self._turn += 1
        names = self._eligible(with_models)
        if self.urgent:
            name = self.urgent.pop(rng.randrange(len(self.urgent)))
        elif unvisited := [name for name in names if not self.visits[name]]:
            first = min(map(self._tier, unvisited))
            name = rng.choice([name for name in unvisited if self._tier(name) == first])
        else:
            self._next = [x for x in self._next if x in names] or self._most_overdue(names, rng)
            name = self._next.pop(0)
        self.visits[name] += 1
        self._visits_now[name] += 1
        self._last_turn[name] = self._turn
        self._yields[name] *= tuning.YIELD_KEPT_PER_VISIT
        return self._visit(name, rng.choice(self.guides))

    def _tier(self, name: str) -> _Tier:
        if not (api := self.apis.get(name)):
            return _Tier.OBJECT
        if api.needs_a_model:
            return _Tier.MODEL
        is_a_function = api.kind in ("function", "loss", "metric")
        return _Tier.FUNCTION if is_a_function else _Tier.OBJECT

    def _visit(self, name: str, guide: str) -> Visit:
        count, api, mix = self.visits[name], self.apis.get(name), self.mix
        if count >= tuning.LATE_VISIT:
            mix = replace(mix, composed=mix.composed * tuning.LATE_COMPOSING)
        is_its_own_code = count > 1 and api is not None and api.family in ("ops", "random")
        visit = Visit(name, guide, self.backends, mix=mix, probes_the_guide=is_its_own_code)
        visit = replace(visit, is_a_sweep=count == 1 and bool(api and not api.needs_a_model))
        if self._tier(name) is _Tier.FUNCTION:
            return replace(visit, checks=tuning.CHECKS_OF_FUNCTIONS, refills=tuning.REFILLS)
        if self._tier(name) is _Tier.MODEL:
            count = self._models_to_draw(name)
            return replace(visit, probes=count, checks=count)
        if api and api.family != "user":
            return replace(visit, checks=tuning.CHECKS_OF_OBJECTS, refills=1, on_the_guide=1)
        return visit

    def _models_to_draw(self, name: str) -> int:
        affordable = tuning.EXECUTIONS_OF_MODELS * self._drawn[name] // max(self.spent[name], 1)
        count = min(max(affordable, tuning.FEWEST_MODELS), tuning.MOST_MODELS)
        self._drawn[name] += count
        return count

    def burst(self, target: str, backend: str, probes: int) -> Visit:
        """Return the visit for a new entry, on the backend on which it shows its signal."""
        self._visits_now[target] += 1
        if self.is_a_model(target):
            probes = self._models_to_draw(target)
            return Visit(target, backend, self.backends, probes, probes, self.mix)
        return Visit(target, backend, self.backends, probes, mix=self.mix)

    def learn(self, target: str, signal: Signal) -> None:
        """Hear what a program of `target` has reached."""

    def reward(self, target: str, amount: float) -> None:
        self._yields[target] += amount

    def is_set_aside_by_death(self, target: str, is_a_hang: bool) -> bool:
        """Count a dead worker, and say whether that was one too many for `target`."""
        self._deaths[target] += tuning.DEATHS_A_HANG if is_a_hang else 1
        is_too_many = self._deaths[target] >= tuning.MOST_DEATHS and target in self.targets
        if is_too_many:
            self.targets.remove(target)
            self._next.clear()
        return is_too_many
