"""Decides where the time goes: first a visit to every target, then to those that still yield."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping

from fuzz.oracles.check import ORACLES

_TARGETS_A_FIRST_VISIT, _TARGETS_A_SLICE = 24, 10
# Each visit multiplies a target's past yield by this.
_DECAY = 0.6
# Even a target that has long yielded nothing keeps this weight, against 1 for each recent find.
_BASE_WEIGHT = 0.5
# One slow case can overrun any share, so a target whose visit took longer is visited less often.
_SECONDS_A_VISIT = 2.0
# The costly oracles together get this share of the time for checks.
_COSTLY_SHARE = 0.55
# Until an oracle has had about this many seconds, its record says little.
_PRIOR_SECONDS = 60.0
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
        self.deaths: Counter[str] = Counter()
        # What each target's checks took at its last visit.
        self.last_seconds: dict[str, float] = {}
        rng.shuffle(self.targets)

    def _weight(self, name: str) -> float:
        promise = _BASE_WEIGHT + min(self.yields[name], 6) if self.guided else 1.0
        return (
            promise
            * self.breadths[name]
            / max(self.last_seconds.get(name, 0) / _SECONDS_A_VISIT, 1)
        )

    def next_targets(self) -> dict[str, float]:
        chosen = [name for name in self.targets if not self.visits[name]][:_TARGETS_A_FIRST_VISIT]
        if len(chosen) < _TARGETS_A_SLICE:
            # A weighted sample without replacement.
            drawn = sorted(self.targets, key=lambda name: self.rng.expovariate(self._weight(name)))
            chosen = list(dict.fromkeys([*chosen, *drawn]))[:_TARGETS_A_SLICE]
        shares = {name: self._weight(name) ** 0.5 for name in chosen}
        for name in chosen:
            self.visits[name] += 1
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
            name: (1 + self.findings_by_oracle[name]) / (_PRIOR_SECONDS + spent.get(name, 0))
            for name, oracle in ORACLES.items()
            if oracle.is_costly
        }
        checking = seconds + sum(spent.get(name, 0) for name in ORACLES)
        shares = {name: _COSTLY_SHARE * rate / sum(rates.values()) for name, rate in rates.items()}
        owed = {name: share * checking - spent.get(name, 0) for name, share in shares.items()}
        # What an oracle had no use for is not saved up, and one slow case does not bar it for long.
        return {
            name: min(max(owed[name], share * seconds / 4), 2 * share * seconds)
            for name, share in shares.items()
        }
