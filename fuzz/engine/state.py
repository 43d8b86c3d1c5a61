"""What a search knows, and the folder in which it keeps that for the next run."""

import random
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from corpus.program import Program
from corpus.store import Store
from fuzz.engine import tuning
from fuzz.engine.jobs import Material
from fuzz.engine.output import Pending, load_progress, save_progress
from fuzz.feedback.signal import Seen
from fuzz.mutation.mutator import is_small


class State:
    def __init__(self, folder: Path, keras: str, seeds: Store | None, guided: bool = True) -> None:
        """`keras` is the fingerprint of the source that the edges belong to."""
        self.folder, self.keras, self.guided = folder, keras, guided
        self.corpus, self.pending = Store(folder / "corpus"), Pending(folder)
        self._stores = [self.corpus, *([seeds] if seeds else [])] if guided else []
        self.seen, self.visits = load_progress(folder, keras if len(self.corpus) else "")

    def material(self, target: str, targets: Sequence[str], rng: random.Random) -> Material:
        neighbours = rng.sample(targets, min(len(targets), tuning.NEIGHBOURS_A_VISIT))
        parents = [p for s in self._stores for p in s.sample(target, tuning.PARENTS_A_VISIT, rng)]
        donors = [
            p for s in self._stores for name in neighbours[:1] for p in s.sample(name, 1, rng)
        ]
        seen = Seen(pairs={target: self.seen.table(target).copy()}) if self.guided else None
        parents, donors = (list(filter(is_small, each)) for each in (parents, donors))
        return Material(rng.getrandbits(31), parents, donors, neighbours, seen)

    def keep_if_new(self, program: Program, edges: Collection[int], target: str) -> bool:
        """Store a program that reached a new edge, and say whether it did."""
        is_new = not self.seen.edges.issuperset(edges)
        self.seen.edges.update(edges)
        if is_new and self.guided:
            self.corpus.add(program, target if program.model_steps else program.target)
        return is_new

    def save(self, unfinished: Iterable[Program]) -> None:
        self.pending.replace_with(list(unfinished))
        save_progress(self.folder, self.keras, self.seen, self.visits)
