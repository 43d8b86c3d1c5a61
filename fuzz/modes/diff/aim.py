"""Learns which targets reach which changes, and shares out the visits accordingly."""

import itertools
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.backends import Backend, by_cost
from kerasfuzz.corpus.traces import Trace
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.jobs import Visit
from kerasfuzz.fuzz.engine.schedule import Schedule
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS
from kerasfuzz.fuzz.feedback.signal import Signal, edges_of, functions_of
from kerasfuzz.fuzz.modes.diff.changes import Change
from kerasfuzz.fuzz.mutation.mutator import Mix
from kerasfuzz.triage.signatures import stem

# Code that only a model reaches: no plain call will ever lead there.
_MODEL_CODE = re.compile(r"src/(models|saving|trainers|callbacks|export)/|/trainer\.py")
# Code that every call passes through. Most of what it decides shows only in a user's own classes.
_FRAMEWORK = re.compile(
    r"src/(layers/layer|metrics/metric|ops/(function|operation))\.py|/common/var"
)
_ANY_MODEL = {"keras.Model", "keras.Model.call", "keras.Model.train_on_batch"}
# The share of the weight that is spread over all targets, since some will reach a change only
# with arguments that have not been tried yet.
_SPREAD_SHARE = 0.1
# A survey takes one probe, so it costs about a third of a round.
_VISITS_A_ROUND, _SURVEYED_A_ROUND = 6, 60
# Once each change has targets of its own, other callers can add little. So few count as its own.
_SURVEYED_A_SETTLED_ROUND, _FEW_TARGETS = 10, 4
# Only a comparison can show a difference, so more of the probes are checked than in `run`.
_CHECKS_PER_VISIT = 6
# A change with a line that nothing has run weighs this many times as much as one without.
_MISSED_WEIGHT = 3
# How many tests from a missed line a program is taken to be if it runs only a caller, or nothing.
_FROM_A_CALLER, _FAR = 2, 8


def _backend_of(change: Change) -> str:
    match = re.match(r"keras/src/backend/(?!common/)(\w+)/", change.file)
    return match[1] if match else ""


def _owner(change: Change) -> str:
    """A private helper, such as `_quantile`, is mostly named for the API that it serves."""
    return change.name.partition(".")[0].lstrip("_")


def applies(change: Change, backend: str) -> bool:
    return _backend_of(change) in ("", Backend(backend).name)


class Aim(Schedule):
    """Each change has one unit of weight, which the targets that reach it share.

    So a function that one target reaches gives it everything, and one that every call passes
    through favours nobody.
    """

    def __init__(self, changes: list[Change], apis: Sequence[Api], backends: list[str]) -> None:
        self.changes = [c for c in changes if any(applies(c, each) for each in backends)]
        affected = [b for b in by_cost(backends) if any(applies(c, b) for c in self.changes)]
        breadths = dict.fromkeys((api.name for api in apis), 1.0)
        super().__init__(breadths, affected or by_cost(backends), backends)
        # The edges in changed functions that a checked program has taken.
        self.traced: set[int] = set()
        # (function, line) for what the programs that are kept have run.
        self.lines: set[tuple[int, int]] = set()
        self._in_models = [api.name for api in apis if api.needs_a_model]
        self._reaching: dict[Change, set[str]] = defaultdict(set)
        self._nearing: dict[Change, set[str]] = defaultdict(set)
        self._by_function: dict[int, list[Change]] = defaultdict(list)
        for change in self.changes:
            for function in change.surroundings:
                self._by_function[function].append(change)
        # Targets by their short name, and by the files that implement them.
        self._targets_by_owner: dict[str, set[str]] = defaultdict(set)
        for api in apis:
            for key in (api.short_name, *(site.file for site in api.sites.values())):
                self._targets_by_owner[key].add(api.name)
        self._changed = [function for change in self.changes for function in change.functions]
        self._unsurveyed = self._survey()
        self._round: list[Visit] = []
        self._swept: set[str] = set()

    def changed(self, signal: Signal) -> set[int]:
        """Return its edges in changed functions."""
        edges = edges_of(signal.features)
        return set(edges[np.isin(edges >> ORDINAL_BITS, self._changed)].tolist())

    def learn(self, target: str, signal: Signal) -> None:
        if any(way.oracle for way in signal.ways):
            self.traced.update(self.changed(signal))
        for function in self._by_function.keys() & functions_of(signal.features).tolist():
            self.hear(target, function)

    def hear(self, target: str, function: int) -> None:
        """Note that a program of `target` runs `function`."""
        for change in self._by_function.get(function, ()) if target in self.breadths else ():
            (self._reaching if function in change.functions else self._nearing)[change].add(target)

    def _missed(self, change: Change) -> Iterator[tuple[range, ...]]:
        """Yield the way to each changed statement that has not run: its guards, then itself."""
        for guards, lines in zip(change.guards, change.statements, strict=False):
            if change.is_function and not change.is_run(lines, self.lines):
                yield (*guards, lines)

    def distance(self, trace: Trace) -> int:
        """Count the tests between a run and the nearest missed line. With none missed, it is 0."""
        entered = {function for function, _ in trace.lines}

        def to(change: Change, way: tuple[range, ...]) -> int:
            if change.functions & entered:
                return sum(not change.is_run(lines, trace.lines) for lines in way)
            return len(way) + _FROM_A_CALLER if change.callers & entered else _FAR

        return min((to(x, way) for x in self.changes for way in self._missed(x)), default=0)

    @property
    def has_unvisited(self) -> bool:
        """Most targets are far from any change, so nothing waits for their turn."""
        return False

    def next_visit(self, rng: random.Random, with_models: bool = True) -> Visit:
        """A round surveys some more targets, then visits some that it draws by weight."""
        for change in (each for each in self.changes if self._reaching.get(each)):
            backend = next(each for each in self.guides if applies(change, each))
            if name := min(self._own_targets(change) - self._swept, default=""):
                self._swept.add(name)
                return replace(self._aimed(name, backend), is_a_sweep=name not in self._in_models)
        if not self._round:
            backend = rng.choice(self.guides)
            weights = {name: x for name, x in self.weights(backend).items() if name in self.targets}
            drawn = rng.choices(list(weights), list(weights.values()), k=_VISITS_A_ROUND)
            self._round = [self._aimed(name, backend) for name in drawn]
            is_settled = self.changes and all(map(self._own_targets, self.changes))
            count = _SURVEYED_A_SETTLED_ROUND if is_settled else _SURVEYED_A_ROUND
            self._round += itertools.islice(self._unsurveyed, count)
        return self._round.pop(0)

    def _aimed(self, name: str, backend: str) -> Visit:
        """Code that has changed gets other data, and every relation."""
        is_own = any(name in self._own_targets(change) for change in self.changes)
        visit = Visit(name, backend, [backend], checks=_CHECKS_PER_VISIT, mix=self.mix)
        return replace(visit, refills=tuning.REFILLS, is_exhaustive=True) if is_own else visit

    def _own_targets(self, change: Change) -> set[str]:
        """Return those that reach it and are named for it, or else the few that reach it."""
        reaching, owner = self._reaching.get(change, set()), _owner(change)
        named = {name for name in reaching if stem(name) == stem(f"keras.{owner}")}
        return named or (reaching if len(reaching) <= _FEW_TARGETS else set())

    def _likely(self, change: Change) -> set[str] | list[str]:
        """Until some target reaches a change, go by its callers, its name and its file."""
        return (
            self._reaching.get(change)
            or self._nearing.get(change)
            or self._targets_by_owner.get(_owner(change))
            or self._targets_by_owner.get(change.file)
            or (self._in_models if _MODEL_CODE.search(change.file) else [])
            or list(self.breadths)
        )

    def weights(self, backend: str) -> dict[str, float]:
        changes = [change for change in self.changes if applies(change, backend)]
        spread = _SPREAD_SHARE * max(len(changes), 1) / len(self.breadths)
        weights = dict.fromkeys(self.breadths, spread)
        for change in changes:
            targets, is_missed = self._likely(change), any(self._missed(change))
            # Of all that pass through a class, only its own target can vary all its arguments.
            owners = self._targets_by_owner.get(_owner(change), targets)
            is_general = _FRAMEWORK.search(change.file) and _ANY_MODEL & weights.keys()
            for group in (targets, is_general or owners):
                for target in group:
                    weights[target] += (_MISSED_WEIGHT if is_missed else 1) / len(group) / 2
        return weights

    def _survey(self) -> Iterator[Visit]:
        """Yield one plain probe for each target, the likeliest first, to see what it reaches.

        The cheapest backend speaks for the code that all of them share.
        """
        own = Counter(map(_backend_of, self.changes))
        backends = [b for b in self.guides if own[Backend(b).name]]
        backends = backends or list(self.guides[: bool(own[""])])
        weighed = {(b, name): x for b in backends for name, x in self.weights(b).items()}
        plain = Mix(invalid=0, composed=0, trained=0, in_fit=0, called_again=0, fresh=1)
        for backend, name in sorted(weighed, key=lambda pair: -weighed[pair]):
            yield Visit(name, backend, [backend], probes=1, checks=0, mix=plain)
