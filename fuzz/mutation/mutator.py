"""Chooses a case to start from, and what to do to it."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from corpus.errors import InputError
from corpus.validation import validated
from corpus.values import Case
from fuzz.declaration.target import Target
from fuzz.feedback.signal import Seen, pairs
from fuzz.mutation import models
from fuzz.mutation.invalidation import invalidate
from fuzz.mutation.mutations import MUTATIONS, hide_sizes
from fuzz.targets.registry import Registry

_FRESH_CHANCE = 0.35
# Mutants resemble their parent, so with this many kept cases half of all cases are still fresh.
_FEW_CASES = 6
# In real models the batch size is nearly always unknown, and often a length too.
_HIDING_CHANCE = 0.2
_CROSS_OVER_CHANCE = 0.08
# Not every case can be invalid, so this comes to about a fifth.
_SPOIL_CHANCE = 0.24
_TRAINING_CHANCE = 0.6
_MODEL_CHANCE = 0.06
# Masks that go wrong between layers show only in a chain.
_MASKED_MODEL_CHANCE = 0.25


class Mutator:
    def __init__(
        self,
        registry: Registry,
        rng: random.Random,
        output_of: models.OutputOf,
        cases: Iterable[Case] = (),
        seen: Seen | None = None,
    ) -> None:
        self.registry, self.rng, self.output_of = registry, rng, output_of
        self._seen = seen or Seen()
        self._kept: dict[str, list[Case]] = defaultdict(list)
        for case in cases:
            self.keep(case)

    def keep(self, case: Case) -> None:
        self._kept[case.target].append(case)

    def next_case(self, name: str, parent: Case | None = None, draws: int = 1) -> Case | None:
        """Return the most novel of `draws` cases for the target `name`, or None if none came."""
        target = self.registry[name]
        is_spoilt = self.rng.random() < _SPOIL_CHANCE
        case = self._most_novel(
            lambda: self._mutated(parent, target) if parent else self._start(target),
            1 if is_spoilt else draws,
        )
        if case is None:
            return None
        model_chance = _MASKED_MODEL_CHANCE if models.makes_a_mask(case) else _MODEL_CHANCE
        may_grow = target.api.kind in ("layer", "loss") and target.label(case).validity != "invalid"
        # A doubtful argument beside the broken rule could be what really fails.
        if is_spoilt and (target.is_guessed or target.label(case).validity == "valid"):
            sound = self._off_guard(case, target)
            case = self._most_novel(lambda: invalidate(target, sound, self.rng), draws) or case
        elif may_grow and self.rng.random() < model_chance:
            case = models.grow(case, self.registry, self.rng, self.output_of) or case
        try:
            return validated(case, self.registry.catalog)
        except InputError:  # Too large, or it names what this Keras lacks.
            return None

    def _most_novel(self, draw: Callable[[], Case | None], draws: int) -> Case | None:
        if draws == 1:
            return draw()
        drawn = filter(None, (draw() for _ in range(draws)))
        return max(drawn, key=self._novelty, default=None)

    def _novelty(self, case: Case) -> float:
        """Return the share of the case's pairs of argument classes that are new."""
        target = self.registry[case.target]
        slots = pairs(case, target.api, target.label(case))
        return self._seen.count_new_pairs(case.target, slots) / len(slots)

    def _off_guard(self, case: Case, target: Target) -> Case:
        """Bad input gets past the symbolic call where sizes are unknown, and harms in training."""
        if self.rng.random() < _HIDING_CHANCE:
            case = hide_sizes(case, target, self.rng) or case
        own = "training" in target.domains and not target.api.parameters["training"].inherited
        if own and self.rng.random() < _TRAINING_CHANCE:
            return replace(case, call={**case.call, "training": True})
        return case

    def _start(self, target: Target) -> Case | None:
        if self._kept and self.rng.random() < _CROSS_OVER_CHANCE:
            return self._crossed_over(target)
        kept = self._kept.get(target.name, [])
        if self.rng.random() > max(_FRESH_CHANCE, _FEW_CASES / (_FEW_CASES + len(kept))):
            return self._mutated(self.rng.choice(kept), target)
        case = target.generate(self.rng)
        if case and self.rng.random() < _HIDING_CHANCE:
            case = hide_sizes(case, target, self.rng) or case
        return self._mutated(case, target) if case and self.rng.random() < 0.5 else case

    def _mutated(self, case: Case, target: Target) -> Case | None:
        is_plain = not (case.is_model or case.then) and target.label(case).validity == "valid"
        mutated = case if is_plain else target.repair(case, self.rng)
        count = self.rng.choice((1, 1, 2, 3))
        for mutation in self.rng.choices(list(MUTATIONS), list(MUTATIONS.values()), k=count):
            if mutated and target.label(mutated).validity != "invalid":
                mutated = mutation(mutated, target, self.rng) or mutated
        return mutated

    def _crossed_over(self, target: Target) -> Case | None:
        """Borrow the arguments of the most closely related of a few kept cases."""
        donors = [self.rng.choice(self._kept[n]) for n in self.rng.choices(sorted(self._kept), k=4)]
        donor = max(donors, key=lambda case: len(case.arguments.keys() & target.domains.keys()))
        if not (own := target.generate(self.rng)):
            return None
        borrowed = {
            name: value for name, value in donor.arguments.items() if name in target.domains
        }
        crossed = target.api.case(own.arguments | borrowed)
        return target.repair(replace(crossed, settings=donor.settings), self.rng)
