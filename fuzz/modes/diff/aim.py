"""Learns which targets reach which changes, and shares out the time accordingly."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from corpus.api import Api
from fuzz.executor.backends import Backend, by_cost
from fuzz.executor.protocol import ORDINAL_BITS
from fuzz.modes.diff.changes import Change

# Code that only a model reaches: no plain call will ever lead there.
_TRAINING_CODE = re.compile(r"src/(trainers|optimizers|callbacks)/|/(trainer|optimizer)\.py")
_MODEL_CODE = re.compile(rf"src/(models|saving)/|{_TRAINING_CODE.pattern}")
# The share of the weight that is spread over all targets, since some will reach a change only
# with arguments that have not been tried yet.
_SPREAD_SHARE = 0.1


def _backend_of(change: Change) -> str:
    match = re.match(r"keras/src/backend/(?!common/)(\w+)/", change.file)
    return match[1] if match else ""


def _applies(change: Change, backend: str) -> bool:
    return _backend_of(change) in ("", Backend.parse(backend).name)


class Aim:
    """Each change has one unit of weight, which the targets that reach it share.

    So a function that one target reaches gives it everything, and one that every call passes
    through favours nobody.
    """

    def __init__(self, changes: list[Change], apis: Sequence[Api], backends: list[str]) -> None:
        self.changes = [c for c in changes if any(_applies(c, each) for each in backends)]
        self.targets, self.backends = [api.name for api in apis], by_cost(backends)
        self.wants_training = any(_TRAINING_CODE.search(each.file) for each in self.changes)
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

    def changed_edges(self, edges: Iterable[int]) -> set[int]:
        return {edge for edge in edges if edge >> ORDINAL_BITS in self._by_function}

    def reached_by(self, edges: Iterable[int]) -> frozenset[Change]:
        functions = {edge >> ORDINAL_BITS for edge in edges}
        return frozenset(c for function in functions for c in self._by_function.get(function, ()))

    def learn(self, target: str, edges: Iterable[int]) -> None:
        for change in self.reached_by(edges) if target in self.targets else ():
            self._reaching[change].add(target)

    def _likely(self, change: Change) -> set[str] | list[str]:
        """Until some target reaches a change, guess from its name and its file."""
        return (
            self._reaching.get(change)
            or self._namesakes.get(change.name.partition(".")[0])
            or self._namesakes.get(change.file)
            or (self._in_models if _MODEL_CODE.search(change.file) else [])
            or self.targets
        )

    def weights(self, backend: str) -> dict[str, float]:
        changes = [change for change in self.changes if _applies(change, backend)]
        spread = _SPREAD_SHARE * max(len(changes), 1) / len(self.targets)
        weights = dict.fromkeys(self.targets, spread)
        for targets in map(self._likely, changes):
            for target in targets:
                weights[target] += 1 / len(targets)
        return weights

    def affected_backends(self) -> list[str]:
        """Return the backends that run some changed code, or all if none does."""
        affected = [b for b in self.backends if any(_applies(c, b) for c in self.changes)]
        return affected or self.backends

    def survey(self) -> list[tuple[str, str]]:
        """Return the (backend, target) pairs that one run each will place, likeliest first.

        The cheapest backend speaks for the code that all of them share.
        """
        own = Counter(map(_backend_of, self.changes))
        backends = [b for b in self.backends if own[Backend.parse(b).name]]
        if not backends and own[""]:
            backends = self.backends[:1]
        weighed = {(b, name): x for b in backends for name, x in self.weights(b).items()}
        return sorted(weighed, key=lambda pair: -weighed[pair])

    def draw(self, backend: str, count: int, rng: random.Random) -> dict[str, float]:
        """Return some targets with their shares of a round."""
        weights = self.weights(backend)
        return dict(Counter(rng.choices(list(weights), list(weights.values()), k=count)))
