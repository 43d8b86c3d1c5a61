"""Learns which targets reach which changes, and shares out the visits accordingly."""

import itertools
import random
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corpus.api import Api
from corpus.program import Program
from corpus.store import SEEDS, Store
from fuzz.engine import tuning
from fuzz.engine.jobs import Visit
from fuzz.engine.schedule import Schedule
from fuzz.engine.state import State
from fuzz.executor.backends import Backend, by_cost
from fuzz.executor.protocol import ORDINAL_BITS
from fuzz.modes.diff.changes import Change
from fuzz.mutation.mutator import Mix

# Code that only a model reaches: no plain call will ever lead there.
_TRAINING_CODE = re.compile(r"src/(trainers|optimizers|callbacks)/|/(trainer|optimizer)\.py")
_MODEL_CODE = re.compile(rf"src/(models|saving)/|{_TRAINING_CODE.pattern}")
# The share of the weight that is spread over all targets, since some will reach a change only
# with arguments that have not been tried yet.
_SPREAD_SHARE = 0.1
# A survey takes one probe, so the two halves of a round cost about the same.
_VISITS_A_ROUND, _SURVEYED_A_ROUND = 6, 120
# Only a comparison can show a difference, so more of the probes are checked than in `run`.
_CHECKS_A_VISIT = 6
# Where training code has changed, this share of the layers and losses is trained.
_TRAINING_CHANCE = 0.5


def _backend_of(change: Change) -> str:
    match = re.match(r"keras/src/backend/(?!common/)(\w+)/", change.file)
    return match[1] if match else ""


def _applies(change: Change, backend: str) -> bool:
    return _backend_of(change) in ("", Backend.parse(backend).name)


class Aim(Schedule):
    """Each change has one unit of weight, which the targets that reach it share.

    So a function that one target reaches gives it everything, and one that every call passes
    through favours nobody.
    """

    def __init__(self, changes: list[Change], apis: Sequence[Api], backends: list[str]) -> None:
        self.changes = [c for c in changes if any(_applies(c, each) for each in backends)]
        affected = [b for b in by_cost(backends) if any(_applies(c, b) for c in self.changes)]
        mix = tuning.MIX
        if any(_TRAINING_CODE.search(each.file) for each in self.changes):
            mix = replace(mix, trained=_TRAINING_CHANCE)
        breadths = dict.fromkeys((api.name for api in apis), 1.0)
        super().__init__(breadths, affected or by_cost(backends), backends, mix)
        # The edges in changed functions that a checked program has taken.
        self.traced: set[int] = set()
        self._in_models = [api.name for api in apis if api.kind in ("layer", "loss")]
        self._reaching: dict[Change, set[str]] = defaultdict(set)
        self._by_function: dict[int, list[Change]] = defaultdict(list)
        for change in self.changes:
            for function in change.functions:
                self._by_function[function].append(change)
        # Targets by their short name, and by the files that implement them.
        self._namesakes: dict[str, set[str]] = defaultdict(set)
        for api in apis:
            for key in (api.short_name, *(site.file for site in api.sites.values())):
                self._namesakes[key].add(api.name)
        self._unsurveyed = self._survey()
        self._round: list[Visit] = []

    def changed(self, edges: Collection[int]) -> set[int]:
        return {edge for edge in edges if edge >> ORDINAL_BITS in self._by_function}

    def learn(self, target: str, edges: Collection[int], is_checked: bool) -> None:
        changed = self.changed(edges)
        self.traced.update(changed if is_checked else ())
        for function in {edge >> ORDINAL_BITS for edge in changed if target in self.breadths}:
            for change in self._by_function[function]:
                self._reaching[change].add(target)

    def next_visit(self, rng: random.Random) -> Visit:
        """A round surveys some more targets, then visits some that it draws by weight."""
        if not self._round:
            backend = rng.choice(self.guides)
            weights = {name: x for name, x in self.weights(backend).items() if name in self.targets}
            drawn = rng.choices(list(weights), list(weights.values()), k=_VISITS_A_ROUND)
            self._round = [
                Visit(name, backend, [backend], checks=_CHECKS_A_VISIT, mix=self.mix)
                for name in drawn
            ]
            self._round += itertools.islice(self._unsurveyed, _SURVEYED_A_ROUND)
        return self._round.pop(0)

    def _likely(self, change: Change) -> set[str] | list[str]:
        """Until some target reaches a change, guess from its name and its file."""
        return (
            self._reaching.get(change)
            or self._namesakes.get(change.name.partition(".")[0])
            or self._namesakes.get(change.file)
            or (self._in_models if _MODEL_CODE.search(change.file) else [])
            or list(self.breadths)
        )

    def weights(self, backend: str) -> dict[str, float]:
        changes = [change for change in self.changes if _applies(change, backend)]
        spread = _SPREAD_SHARE * max(len(changes), 1) / len(self.breadths)
        weights = dict.fromkeys(self.breadths, spread)
        for targets in map(self._likely, changes):
            for target in targets:
                weights[target] += 1 / len(targets)
        return weights

    def _survey(self) -> Iterator[Visit]:
        """Yield one plain probe for each target, the likeliest first, to see what it reaches.

        The cheapest backend speaks for the code that all of them share.
        """
        own = Counter(map(_backend_of, self.changes))
        backends = [b for b in self.guides if own[Backend.parse(b).name]]
        backends = backends or list(self.guides[: bool(own[""])])
        weighed = {(b, name): x for b in backends for name, x in self.weights(b).items()}
        plain = Mix(invalid=0, composed=0, trained=0, in_fit=0, called_again=0, fresh=1)
        for backend, name in sorted(weighed, key=lambda pair: -weighed[pair]):
            yield Visit(name, backend, [backend], probes=1, checks=0, mix=plain)


class AimedState(State):
    """An edge in a changed function stays new until a program that takes it has been compared."""

    def __init__(self, folder: Path, aim: Aim) -> None:
        super().__init__(folder, "", Store(SEEDS))
        self.aim = aim

    def keep_if_new(self, program: Program, edges: Collection[int], target: str) -> bool:
        is_new = super().keep_if_new(program, edges, target)
        return bool(self.aim.changed(edges) - self.aim.traced) if self.aim.changes else is_new
