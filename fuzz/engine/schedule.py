"""Decides where the time goes: first a visit to every target, then to those that still yield."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping

from fuzz.oracles.check import ORACLES

_TARGETS_A_FIRST_VISIT, _TARGETS_A_SLICE = 24, 16
# Each visit multiplies a target's past yield by this.
_DECAY = 0.6
# Even a target that has long yielded nothing keeps this weight. Each recent find adds 1, to a cap.
_BASE_WEIGHT, _MAX_YIELD = 0.5, 2.0
# A target's first tries find the most. It has this much more weight before any of them, and half
# of that after so many.
_UNTRIED_WEIGHT, _FEW_TRIES = 12.0, 5
# One slow case can overrun any share, so a target whose visit took longer is visited less often.
_SECONDS_A_VISIT = 0.7
# The costly oracles together get this share of the time for checks.
_COSTLY_SHARE = 0.45
# One slow case can put an oracle in debt for minutes, so a slice gives it a case by this chance.
_TURN_IN_DEBT_CHANCE = 0.1
# An oracle starts as if it had made these findings in these seconds: its first few say little.
_PRIOR_FINDINGS, _PRIOR_SECONDS = 6, 120.0
# After this many dead workers a target is set aside: its crash is filed, and each costs seconds.
_MAX_DEATHS = 5


class Scheduler:
    def __init__(
        self, breadths: dict[str, float], visits: Counter[str], rng: random.Random, guided: bool
    ) -> None:
        """`breadths` says, for each target, how much there is to try in it."""
        self.breadths = breadths
        self.targets, self.visits, self.rng, self.guided = list(breadths), visits, rng, guided
        self.yields: dict[str, float] = defaultdict(float)
        self.findings_by_oracle: Counter[str] = Counter()
        # This run's visits and valid checks.
        self.tries: Counter[str] = Counter()
        self.deaths: Counter[str] = Counter()
        # What each target's checks took at its last visit.
        self.last_seconds: dict[str, float] = {}
        self._slices = 0
        self._last_slice: Counter[str] = Counter()
        rng.shuffle(self.targets)

    def _weight(self, name: str) -> float:
        promise = _BASE_WEIGHT + _UNTRIED_WEIGHT / (1 + self.tries[name] / _FEW_TRIES)
        if self.guided:
            promise += min(self.yields[name], _MAX_YIELD)
        slowness = max(self.last_seconds.get(name, 0) / _SECONDS_A_VISIT, 1)
        return promise * self.breadths[name] / slowness

    def _urgency(self, name: str) -> float:
        """Visits come in proportion to weight. A draw by weight would leave long gaps."""
        waited = self._slices - self._last_slice[name] + self.rng.random()
        return waited * self._weight(name)

    def next_targets(self) -> dict[str, float]:
        chosen = [name for name in self.targets if not self.visits[name]][:_TARGETS_A_FIRST_VISIT]
        if len(chosen) < _TARGETS_A_SLICE:
            due = sorted(self.targets, key=self._urgency, reverse=True)
            chosen = list(dict.fromkeys([*chosen, *due]))[:_TARGETS_A_SLICE]
        self._slices += 1
        shares = {name: self._weight(name) ** 0.5 for name in chosen}
        for name in chosen:
            self.visits[name] += 1
            self.tries[name] += 1
            self._last_slice[name] = self._slices
            self.yields[name] *= _DECAY
        return shares

    def reward(self, target: str, amount: float) -> None:
        self.yields[target] += amount

    def record_deaths(self, deaths: Counter[str]) -> list[str]:
        """Count dead workers, and return the targets that are set aside for them."""
        self.deaths += deaths
        aside = [
            name for name in deaths if self.deaths[name] >= _MAX_DEATHS and name in self.targets
        ]
        self.targets = [name for name in self.targets if name not in aside]
        return aside

    def oracle_budgets(self, spent: Mapping[str, float], seconds: float = 10) -> dict[str, float]:
        """Return each costly oracle's budget for a slice: its share so far, less what it has spent.

        The shares are in proportion to the oracles' findings a second.
        """
        rates = {
            name: (_PRIOR_FINDINGS + self.findings_by_oracle[name])
            / (_PRIOR_SECONDS + spent.get(name, 0))
            for name, oracle in ORACLES.items()
            if oracle.is_costly
        }
        checking = seconds + sum(spent.get(name, 0) for name in ORACLES)
        shares = {name: _COSTLY_SHARE * rate / sum(rates.values()) for name, rate in rates.items()}
        owed = {name: share * checking - spent.get(name, 0) for name, share in shares.items()}
        least = seconds / 100 if self.rng.random() < _TURN_IN_DEBT_CHANCE else 0
        # What an oracle had no use for is not saved up.
        return {
            name: min(max(owed[name], least), 2 * share * seconds) for name, share in shares.items()
        }
