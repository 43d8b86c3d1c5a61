"""Of a visit's probes: which are checked, on which backends and by which oracles."""

import itertools
import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from kerasfuzz.corpus.backends import by_cost, enough_to_vote
from kerasfuzz.corpus.data import FILLS
from kerasfuzz.corpus.models import asks_for_jit
from kerasfuzz.corpus.training import able, has_code_for_each_backend
from kerasfuzz.corpus.values import tensors
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.jobs import Check, Probed, Visit
from kerasfuzz.fuzz.feedback.pairs import Seen, paired_with
from kerasfuzz.fuzz.mutation.follow_ups import retyped
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES, ORACLES, ORACLES_OF_MODELS

_COSTLY_ORACLES = [name for name, each in ORACLES.items() if each.chance]


def _is_plain(probed: Probed) -> bool:
    floats = {x.dtype for x in tensors(probed.program).values() if x.is_float}
    is_sound = probed.label.validity == "valid" and not (probed.raised or probed.anomaly)
    return is_sound and probed.program.is_one_api and floats == {"float32"}


def _size(probed: Probed) -> int:
    """A fill needs a few elements to show all its values."""
    return min(tuning.SWEPT_SIZE, *(x.size for x in tensors(probed.program).values() if x.is_float))


@dataclass(frozen=True)
class Selection:
    seen: Seen
    rng: random.Random

    def checks(
        self,
        visit: Visit,
        probes: list[Probed],
        with_new_edges: list[Probed],
        in_own_code: Collection[Probed] = (),
    ) -> Iterator[Check]:
        """First comes a program for each new anomaly, since that is all but a finding."""
        left = []
        for probed in sorted(probes, key=lambda each: each.label.validity == "invalid"):
            if probed.anomaly and self._is_new_anomaly(visit, probed):
                costly = ["training", "model_errors"] if probed.program.model_steps else []
                yield self._check(visit, probed, costly, is_guided=False)
            else:
                left.append(probed)
        # The user's own branches are few, so the first way down each is worth every oracle.
        for probed in (x for x in in_own_code if x in left and visit.is_of_user_code):
            if not (probed.raised or probed.program.model_steps) and visit.checks:
                tame = retyped(probed.program, "float32") or probed.program  # As some oracles ask.
                yield replace(self._check(visit, probed, _COSTLY_ORACLES, True), program=tame)
        fills = itertools.cycle(self.rng.sample(list(FILLS), len(FILLS)))
        if visit.is_a_sweep and (plain := max(filter(_is_plain, left), key=_size, default=None)):
            left.remove(plain)
            check = self._check(visit, plain, [], is_guided=False)
            yield replace(check, fills=list(FILLS), dtypes=tuning.SWEPT_DTYPES)
            yield replace(check, oracles=tuning.SWEPT_ORACLES)
        for place in range(min(visit.checks, len(left))):
            left.sort(key=lambda each: self._score(visit, each, each in with_new_edges))
            best = left.pop()
            is_thorough = place < tuning.THOROUGH_PER_VISIT or bool(best.program.model_steps)
            costly = self._costly_oracles(visit, best) if is_thorough else ["config"]
            is_sound = best.label.validity == "valid" and not (
                best.raised or best.program.model_steps
            )
            chosen = list(itertools.islice(fills, visit.refills if is_sound else 0))
            is_guided = place < visit.on_the_guide
            yield replace(self._check(visit, best, costly, is_guided), fills=chosen)
        for probed in (each for each in left if each.covers_options):
            yield self._check(visit, probed, ["config"], is_guided=False)
        # No probe sees a wrong value, and no later program may come this way again.
        for probed in (each for each in left if each in in_own_code and visit.checks):
            if not (probed.raised or probed.program.model_steps or probed.covers_options):
                yield self._check(visit, probed, [], is_guided=False)

    def _is_new_anomaly(self, visit: Visit, probed: Probed) -> bool:
        """In a longer program it may come from any step, so it counts for no one target."""
        owner = visit.target if probed.program.is_one_api else ""
        slots = paired_with(probed.anomaly, [0])
        is_new = self.seen.count_new_pairs(owner, slots) > 0
        self.seen.add_pairs(owner, slots)
        return is_new

    def _score(self, visit: Visit, probed: Probed, has_new_edges: bool) -> float:
        new_pairs = self.seen.count_new_pairs(visit.target, probed.pairs)
        score = self.rng.random() + new_pairs / math.sqrt(len(probed.pairs))
        score += tuning.NEW_EDGE_SCORE * has_new_edges
        if probed.raised:
            return score / tuning.RAISED_PENALTY
        # A longer program reaches the new edges of other targets, which get visits of their own.
        is_plain = probed.label.validity == "valid" and not probed.program.has_data_flow
        return score if is_plain or probed.program.model_steps else score / tuning.NOT_VALID_PENALTY

    def _check(self, visit: Visit, probed: Probed, costly: list[str], is_guided: bool) -> Check:
        self.seen.add_pairs(visit.target, probed.pairs)
        oracles, seed = [*CHEAP_ORACLES, *costly], self.rng.getrandbits(31)
        backends = self._backends(visit, probed, is_guided)
        return Check(probed.program, backends, oracles, seed, visit.target)

    def _backends(self, visit: Visit, probed: Probed, is_guided: bool) -> Sequence[str]:
        if probed.program.model_steps:
            return self._backends_for_a_model(visit, probed)
        if is_guided and self.rng.random() < tuning.JAX_CHANCE:
            return visit.backends
        is_needed = is_guided or (probed.anomaly and visit.probes_the_guide)
        return enough_to_vote(visit.backends, [visit.guide] if is_needed else [])

    def _backends_for_a_model(self, visit: Visit, probed: Probed) -> Sequence[str]:
        program, rng = probed.program, self.rng
        backends = by_cost(able(program, visit.backends) or visit.backends)
        if asks_for_jit(program) and rng.random() > tuning.BYTECODE_COMPILER_CHANCE:
            backends = [each for each in backends if not each.compiles_bytecode] or backends
        first, *others = backends
        is_apart = has_code_for_each_backend(program)
        chance = tuning.SECOND_BACKEND_CHANCES[is_apart]
        joins = others and not probed.anomaly and rng.random() < chance
        # A cheap backend can stand in for the others only in the code that they share.
        weights = [1 + (x == visit.guide) if is_apart else 1 / x.cost_of_an_entry for x in others]
        return [first, *rng.choices(others, weights)] if joins else [first]

    def _costly_oracles(self, visit: Visit, probed: Probed) -> list[str]:
        if probed.program.model_steps:
            return ORACLES_OF_MODELS
        if visit.is_exhaustive:
            return _COSTLY_ORACLES
        # What passes from layer to layer shows in a model.
        chosen = ["functional_model"] if probed.program.has_data_flow else []
        for name, chance in ((n, x.chance) for n, x in ORACLES.items() if x.chance):
            if (draw := self.rng.random()) >= chance:
                continue
            slots = paired_with(name, probed.classes)
            even_if_familiar = draw < chance * tuning.FAMILIAR_SHARE
            if even_if_familiar or self.seen.count_new_pairs(visit.target, slots):
                chosen.append(name)
                if probed.label.validity == "valid" and not probed.raised:
                    self.seen.add_pairs(visit.target, slots)
        return chosen
