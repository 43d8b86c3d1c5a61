"""What a search knows, and the folder in which it keeps that for the next run."""

import math
import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import Store
from kerasfuzz.corpus.traces import Hint
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.admission import Entry
from kerasfuzz.fuzz.engine.jobs import Material
from kerasfuzz.fuzz.engine.output import Pending
from kerasfuzz.fuzz.engine.progress import Progress
from kerasfuzz.fuzz.feedback.pairs import Seen
from kerasfuzz.fuzz.feedback.signal import Signal, functions_of, modules_of, only_edges


class State:
    """A program with new signal is stored at once, so none is lost, and admitted in its turn."""

    admissions_a_visit = tuning.ADMISSIONS_PER_VISIT

    def __init__(self, folder: Path, keras: str, seeds: Store | None, guided: bool = True) -> None:
        """`keras` is the fingerprint of the source that the edges belong to."""
        self.folder, self.keras, self.guided = folder, keras, guided
        self.corpus, self.pending = Store(folder / "corpus"), Pending(folder)
        self._stores = [self.corpus, *([seeds] if seeds else [])]
        self.progress = Progress.load(folder, keras if len(self.corpus) else "")
        self.coverage, self.entries = self.progress.coverage, self.progress.entries
        # By target: the number of the module that implements it.
        self.modules: dict[str, int] = {}
        self._waiting = [path for path, entry in self.entries.items() if not entry.is_admitted]
        # By target: the entries that no run on this Keras has seen, such as recorded ones.
        self.untried = {
            target: paths
            for target in self.corpus.targets
            if (paths := [path for path in self.corpus.paths(target) if path not in self.entries])
        }

    def weight(self, path: Path) -> float:
        """The rarer an entry's signal has stayed and the less it costs, the more it is a parent."""
        if not (entry := self.entries.get(path)):
            return tuning.WEIGHT_OF_A_SEED
        boost = tuning.OWN_CODE_WEIGHT if self.is_in_own_code(entry) else 1
        return boost * self.coverage.rarity(entry.features) / math.sqrt(max(entry.cost, 1))

    def is_in_own_code(self, entry: Entry) -> bool:
        """Say whether it was the first to take an edge in the module that implements its target."""
        return self.modules.get(entry.target, -1) in modules_of(only_edges(entry.features))

    def is_new_in_own_code(self, target: str, signal: Signal) -> bool:
        edges = only_edges(signal.features)
        own = edges[modules_of(edges) == self.modules.get(target, -1)]
        return self.guided and not self.coverage.has(own).all()

    def material(self, target: str, targets: Sequence[str], rng: random.Random) -> Material:
        def drawn(name: str, count: int) -> list[Program]:
            return [x for s in self._stores for x in s.sample(name, count, rng, self.weight)]

        neighbours = rng.sample(targets, min(len(targets), tuning.NEIGHBOURS_PER_VISIT))
        parents, donors = drawn(target, tuning.PARENTS_PER_VISIT), drawn(neighbours[0], 1)
        seen = Seen({target: self.progress.seen.table(target).copy()})
        waiting = self.untried.get(target, [])
        taken = [waiting.pop() for _ in waiting[: tuning.UNTRIED_PER_VISIT]]
        untried = list(filter(None, map(self.corpus.get, taken)))
        return Material(rng.getrandbits(31), parents, donors, neighbours, seen, untried=untried)

    def observe(self, program: Program, target: str, signal: Signal, cost: int) -> bool:
        """Store a program that shows something new, and say whether that was an edge."""
        features = self._worth_keeping(self.coverage.add(signal.features))
        if not (self.guided and len(features)):
            return False
        edges, owner = only_edges(features), target if program.model_steps else program.target
        features = edges if len(edges) else features  # New code has no counts to compare with.
        if path := self._store(program, Entry(owner, features, signal.ways_to(features), cost)):
            self._waiting.append(path)
        return bool(len(edges))

    def _worth_keeping(self, features: Array) -> Array:
        return features

    def _store(self, program: Program, entry: Entry) -> Path | None:
        """Return its path, unless the same program is there already."""
        path = self.corpus.path_of(program, entry.target)
        if self.corpus.add(program, entry.target):
            self.entries[path] = entry
            return path
        if old := self.entries.get(path):
            self.entries[path] = replace(old, features=np.union1d(old.features, entry.features))
        return None

    def _promise(self, path: Path) -> tuple[bool, float]:
        return self.entries[path].has_edges, self.weight(path)

    def next_to_admit(self, rng: random.Random, target: str = "") -> tuple[Program, Entry] | None:
        """The best of a few is nearly as good as the best of all, whose weights keep changing."""
        while rivals := [x for x in self._waiting if target in ("", self.entries[x].target)]:
            few = rng.sample(rivals, min(len(rivals), tuning.RIVALS_TO_ADMIT))
            self._waiting.remove(path := max(few, key=self._promise))
            if program := self.corpus.get(path):
                return program, self.entries[path]
            del self.entries[path]
        return None

    def watched(self, entry: Entry) -> Collection[int]:
        """Return the functions whose tests are to give hints for `entry`."""
        return set(functions_of(entry.features).tolist())

    def hints(self, entry: Entry) -> Sequence[Hint]:
        return entry.trace.hints

    def replace(self, program: Program, entry: Entry, new: tuple[Program, Entry] | None) -> None:
        """Put what an admission gave in the place of the entry that it started from."""
        path = self.corpus.path_of(program, entry.target)
        if new and self.corpus.path_of(new[0], entry.target) == path:
            self.entries[path] = new[1]
            return
        if new:
            self._store(*new)
        self.entries.pop(path, None)
        self.corpus.remove(path)

    def save(self, unfinished: Iterable[Program]) -> None:
        self.pending.replace_with(list(unfinished))
        self.progress.save(self.folder, self.keras)
