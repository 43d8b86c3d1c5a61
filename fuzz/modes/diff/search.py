"""The loop of `kerasfuzz diff`: survey the targets, explore the likeliest, compare, and settle."""

import contextlib
import itertools
import random
import threading
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from corpus.errors import InputError, ToolError
from corpus.store import SEEDS, Store
from corpus.validation import validated
from corpus.values import Case
from fuzz.executor.processes import ChildDied
from fuzz.executor.protocol import Candidate, Explore
from fuzz.executor.workers import WorkersClosed
from fuzz.feedback.signal import Seen
from fuzz.modes.diff.aim import Aim
from fuzz.modes.diff.deltas import Comparison, Delta
from fuzz.modes.diff.lines import Lines
from fuzz.modes.diff.listing import Key, Listing, keys_of
from fuzz.modes.diff.settling import CHEAP_ORACLES, Settled, settle
from fuzz.modes.diff.sides import Labs
from fuzz.mutation import models
from fuzz.oracles.check import ORACLES
from fuzz.oracles.trial import Trial

_SURVEYING_SECONDS, _PROBING_SECONDS, _COMPARING_SECONDS = 3.0, 1.0, 5.0
_DRAWS_A_ROUND = 12
_SEEDS_A_TARGET = 8
# Even the last difference found gets the lesser of these for minimizing.
_LEAST_MINIMIZING_SECONDS, _MOST_MINIMIZING_SECONDS = 5.0, 20.0
# A costly oracle's share of the time: a little, or more once it alone has reached a change.
_COSTLY_SHARE, _TELLING_SHARE = 0.03, 0.2
# Where training code has changed, this share of the cases is grown into models that train.
_TRAINING_CHANCE = 0.5
# Cases drawn for each target whose signature has lost a parameter, or that is gone.
_DRAWS_FOR_A_REMOVAL = 12


class Search:
    """Any number of threads may call `work`."""

    def __init__(
        self, labs: Labs, aim: Aim, deadline: float, on_found: Callable[[Settled], None]
    ) -> None:
        self.labs, self.aim, self.deadline, self.on_found = labs, aim, deadline, on_found
        self.listing, self.lines = Listing(), Lines(aim)
        # Cases compared, by target.
        self.compared: Counter[str] = Counter()
        # The traceback of each error in kerasfuzz itself.
        self.slips: list[str] = []
        self._seeds = Store(SEEDS)
        self._seen: dict[str, Seen] = defaultdict(Seen)
        self._unsurveyed = iter(aim.survey())
        self._backends = itertools.cycle(aim.affected_backends())
        self._seconds: dict[str, float] = dict.fromkeys(ORACLES, 0.0)
        self._telling: set[str] = set()
        self._lock = threading.Lock()

    def _until(self, seconds: float) -> float:
        return min(time.monotonic() + seconds, self.deadline)

    def work(self, seed: int) -> None:
        """Run rounds until the time is up, and at least one."""
        rng = random.Random(seed)
        with contextlib.suppress(WorkersClosed):
            while True:
                self._survey(rng)
                self._round(next(self._backends), rng)
                if time.monotonic() > self.deadline:
                    return

    def compare_removals(self, names: list[str], seed: int) -> None:
        """The head's declarations cannot make a case that uses what only the base has."""
        rng, base, head = random.Random(seed), self.labs.base.registry, self.labs.head.registry
        for name in names:
            kept = head.catalog[name].parameters if name in head.catalog else None
            if kept is None or base[name].domains.keys() - kept.keys():
                cases = (base[name].generate(rng) for _ in range(_DRAWS_FOR_A_REMOVAL))
                uses = (c for c in cases if c and (not kept or c.arguments.keys() - kept.keys()))
                if (case := next(uses, None)) and time.monotonic() < self.deadline:
                    self._compare(case, self.aim.backends[0])

    @contextlib.contextmanager
    def _surviving_slips(self) -> Iterator[None]:
        try:
            yield
        except (InputError, ToolError, WorkersClosed):
            raise
        except Exception:  # One odd case need not cost the whole search.
            self.slips.append(traceback.format_exc())

    def _usable(self, case: Case | None) -> Case | None:
        with contextlib.suppress(InputError):
            return case and validated(case, self.labs.head.registry.catalog)
        return None

    def _survey(self, rng: random.Random) -> None:
        """Run one case of each target on the head, to see which changes it reaches."""
        until, head = self._until(_SURVEYING_SECONDS), self.labs.head
        while time.monotonic() < until and (pair := next(self._unsurveyed, None)):
            backend, name = pair
            with self._surviving_slips():
                if case := self._usable(head.registry[name].generate(rng)):
                    self._learn(name, Trial(head, case, [backend]).plain(backend).edges)

    def _learn(self, target: str, edges: frozenset[int]) -> None:
        with self._lock:
            self.aim.learn(target, edges)

    def _round(self, backend: str, rng: random.Random) -> None:
        with self._lock:
            shares = self.aim.draw(backend, _DRAWS_A_ROUND, rng)
        queues = self._explore(shares, backend, rng)
        self.labs.base.handshake(backend)
        until = self._until(_COMPARING_SECONDS)
        spent = dict.fromkeys(queues, 0.0)
        while spent:
            # A loss that grows into a model becomes a case of a layer, which has no share.
            name = min(spent, key=lambda each: spent[each] / shares.get(each, 1))
            started, case = time.monotonic(), queues[name].pop()
            if self.aim.wants_training and rng.random() < _TRAINING_CHANCE:
                case = self._trained(case, backend, rng)
            self._compare(case, backend)
            spent[name] += time.monotonic() - started
            if not queues[name]:
                del spent[name]
            if time.monotonic() > until:
                return

    def _explore(
        self, shares: dict[str, float], backend: str, rng: random.Random
    ) -> dict[str, list[Case]]:
        """Return cases by target. Last, and so first taken, are those new to a changed function."""
        seeds = [c for name in shares for c in self._seeds.sample(name, _SEEDS_A_TARGET, rng)]
        with self._lock:
            seen = self._seen[backend].of(shares)
        usable = list(filter(None, map(self._usable, seeds)))
        request = Explore(shares, usable, rng.getrandbits(31), _PROBING_SECONDS, seen=seen)
        scored = [(rng.random(), case) for case in usable]
        for message in self.labs.head.explore(request, backend):
            match message:
                case Candidate(case=case, new_edges=edges, label=label):
                    self._learn(case.target, edges)
                    seen.edges |= edges
                    score = 4 * bool(self.aim.changed_edges(edges)) + bool(edges)
                    scored.append((score + (label.validity == "valid") / 4 + rng.random(), case))
                case ChildDied(case_in_flight=Case() as case):
                    scored.append((float("inf"), case))
        with self._lock:
            self._seen[backend].update(seen)
        queues = defaultdict(list)
        for _, case in sorted(scored, key=lambda pair: pair[0]):
            queues[case.target].append(case)
        return queues

    def _trained(self, case: Case, backend: str, rng: random.Random) -> Case:
        head = self.labs.head
        with self._surviving_slips():
            if head.registry[case.target].api.kind in ("layer", "loss") and not case.is_model:
                output_of = Trial(head, case, [backend]).output_of
                grown = self._usable(models.grow(case, head.registry, rng, output_of))
                return grown if grown and grown.train else case
        return case

    def _affordable(self, case: Case) -> list[str]:
        total = sum(self._seconds.values())

        def is_due(name: str) -> bool:
            share = _TELLING_SHARE if name in self._telling else _COSTLY_SHARE
            return bool(case.train) if name == "training" else self._seconds[name] < share * total

        return [name for name, oracle in ORACLES.items() if oracle.is_costly and is_due(name)]

    def _compare(self, case: Case, backend: str) -> None:
        with self._surviving_slips():
            comparison = Comparison(self.labs, case, backend)
            delta = self._first_delta(comparison)
            with self._lock:
                self.compared[case.target] += 1
            if comparison.head:
                self._learn(case.target, comparison.head.plain(backend).edges)
                self.lines.trace(comparison.head)
            if delta:
                self._settle(delta, self._keys(delta, comparison))

    def _first_delta(self, comparison: Comparison) -> Delta | None:
        """Apply the cheap oracles together, then each costly one that has time left."""
        edges = comparison.head.edges if comparison.head else set()
        for oracles in (CHEAP_ORACLES, *([name] for name in self._affordable(comparison.case))):
            started, reached = time.monotonic(), self.aim.reached_by(edges)
            delta = comparison.delta(oracles)
            self._seconds[oracles[0]] += time.monotonic() - started
            if self.aim.reached_by(edges) > reached:
                self._telling.add(oracles[0])
            if delta:
                return delta
        return None

    def _keys(self, delta: Delta, comparison: Comparison) -> list[Key]:
        return keys_of(delta, self.aim.reached_by(comparison.head.edges if comparison.head else ()))

    def _settle(self, delta: Delta, keys: list[Key]) -> None:
        if not self.listing.claim(keys, delta.case.target):
            return
        left = self.deadline - time.monotonic()
        seconds = min(max(left, _LEAST_MINIMIZING_SECONDS), _MOST_MINIMIZING_SECONDS)
        try:
            if settled := settle(self.labs, delta, seconds):
                smallest = Comparison(self.labs, settled.delta.case, delta.backend)
                smallest.delta([delta.oracle] if delta.oracle else [])
                if self.listing.add(settled, [*self._keys(settled.delta, smallest), *keys]):
                    self.on_found(settled)
        finally:
            self.listing.release(keys)
