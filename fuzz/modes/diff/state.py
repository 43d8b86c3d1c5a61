"""What a comparison keeps to search from: programs that get near the changed lines."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import Seeds
from kerasfuzz.corpus.traces import Hint
from kerasfuzz.fuzz.engine.admission import Entry
from kerasfuzz.fuzz.engine.state import State
from kerasfuzz.fuzz.feedback.signal import Signal, functions_of
from kerasfuzz.fuzz.modes.diff.aim import Aim

# How often the arguments that a change names are hinted at in one burst.
_DRAWS_A_CHANGE = 3


class AimedState(State):
    """Only signal in a changed function, or in one that calls it, counts."""

    # Few programs are kept, and their hints are the shortest way to a line that is still missed.
    admissions_a_visit = 3.0

    def __init__(self, folder: Path, aim: Aim) -> None:
        super().__init__(folder, "", Seeds())
        self.aim = aim
        self._near = {number for change in aim.changes for number in change.surroundings}

    def observe(self, program: Program, target: str, signal: Signal, cost: int) -> bool:
        """An edge in a changed function stays new until a program that takes it is compared."""
        is_new = super().observe(program, target, signal, cost)
        return bool(self.aim.changed(signal) - self.aim.traced) if self.aim.changes else is_new

    def _worth_keeping(self, features: Array) -> Array:
        is_near = np.isin(functions_of(features), list(self._near))
        return features[is_near] if self._near else features

    def watched(self, entry: Entry) -> Collection[int]:
        return self._near or super().watched(entry)

    def hints(self, entry: Entry) -> Sequence[Hint]:
        """A changed line may act otherwise only for some values of the arguments that it names."""
        entered = {function for function, _ in entry.trace.lines}
        own = (Hint(change.words) for change in self.aim.changes if change.functions & entered)
        return [*entry.trace.hints, *list(own) * _DRAWS_A_CHANGE]

    def replace(self, program: Program, entry: Entry, new: tuple[Program, Entry] | None) -> None:
        super().replace(program, entry, new)
        self.aim.lines.update(new[1].trace.lines if new else ())

    def weight(self, path: Path) -> float:
        """Each test that stands between an entry and a missed line halves its weight."""
        entry = self.entries.get(path)
        distance = self.aim.distance(entry.trace) if entry and entry.trace.lines else 0
        return super().weight(path) / 2.0**distance
