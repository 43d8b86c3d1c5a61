"""Of a slice's probed cases: which is checked next, on which backends and by which oracles."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping

from corpus.api import Api
from fuzz.executor.protocol import Candidate
from fuzz.feedback.signal import Seen, classes, paired_with
from fuzz.oracles.check import ORACLES

CHEAP_ORACLES = [name for name, oracle in ORACLES.items() if not oracle.is_costly]

# A real run on JAX costs more than the other three together, so it gets this share of a slice.
_JAX_SHARE = 0.3
# The share of a costly oracle's budget that is open to cases with nothing new for it.
_DULL_SHARE = 0.35
# The costly oracles take several times as long as a case's plain runs. If those take longer than
# this, it goes on to them only by a chance that falls in proportion.
_SLOW_CASE_SECONDS = 0.3
# A new edge outweighs any number of new pairs.
_NEW_EDGE_SCORE = 20
# The like of a case that raised has been checked, and few oracles judge one that is not valid.
_RAISED_PENALTY, _NOT_VALID_PENALTY = 8, 3


class Selection:
    def __init__(self, seen: Seen, rng: random.Random, guided: bool) -> None:
        self.seen, self.rng, self.guided = seen, rng, guided
        self.queues: dict[str, list[Candidate]] = defaultdict(list)

    def new_oddities(self) -> Iterator[Candidate]:
        """Take out a case for each new anomaly, the valid ones first. Each is all but a finding."""
        odd = [each for queue in self.queues.values() for each in queue if each.anomaly]
        for candidate in sorted(odd, key=lambda each: each.label.validity == "invalid"):
            name, slots = candidate.case.target, paired_with(candidate.anomaly, [0])
            if self.seen.count_new_pairs(name, slots):
                yield candidate
                self.seen.add_pairs(name, slots)
                self.queues[name].remove(candidate)

    def take_best(self, target: str) -> Candidate:
        queue = self.queues[target]
        return queue.pop(max(range(len(queue)), key=lambda index: self._score(queue[index])))

    def _score(self, candidate: Candidate) -> float:
        score = self.rng.random() + _NEW_EDGE_SCORE * bool(candidate.new_edges)
        if self.guided:
            new_pairs = self.seen.count_new_pairs(candidate.case.target, candidate.pairs)
            score += new_pairs / math.sqrt(len(candidate.pairs))
        if candidate.raised:
            return score / _RAISED_PENALTY
        return score if candidate.label.validity == "valid" else score / _NOT_VALID_PENALTY

    def backends(self, every: list[str], jax_seconds: float, seconds: float) -> list[str]:
        """Leave JAX out while it is over its share of `seconds`, if three others can vote."""
        others = [each for each in every if not each.startswith("jax")]
        return others if len(others) > 2 and jax_seconds > _JAX_SHARE * seconds else every

    def costly_oracles(
        self,
        candidate: Candidate,
        api: Api,
        shares_used: Mapping[str, float],
        backends: list[str],
        plain_seconds: float,
    ) -> list[str]:
        """An oracle saves most of its budget for classes of argument that it has not met."""
        if self.rng.random() * plain_seconds > _SLOW_CASE_SECONDS:
            return []
        case, chosen = candidate.case, []
        numbers = classes(case, api)
        for name in (name for name in ORACLES if name not in CHEAP_ORACLES):
            slots = paired_with(" ".join([name, *backends]), numbers)
            is_dull = self.guided and not self.seen.count_new_pairs(case.target, slots)
            if shares_used.get(name, 0) < (_DULL_SHARE if is_dull else 1):
                chosen.append(name)
                if candidate.label.validity == "valid" and not candidate.raised:
                    self.seen.add_pairs(case.target, slots)
        # What passes from layer to layer shows in a model.
        return [*chosen, "functional_model"] if case.chain else chosen
