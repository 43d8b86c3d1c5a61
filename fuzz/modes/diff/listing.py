"""Keeps one entry a cause, so that a fault that many targets show is minimized and listed once."""

import threading
from collections import Counter
from dataclasses import dataclass, field
from typing import TypeAlias

from fuzz.modes.diff.changes import Change
from fuzz.modes.diff.deltas import CATEGORIES, Delta
from fuzz.modes.diff.settling import Settled
from triage.signatures import stem

Key: TypeAlias = tuple[object, ...]

# A difference that has not repeated this many times is given up.
_MAX_TRIES = 3


@dataclass
class Entry:
    settled: Settled
    # Every target that showed it.
    targets: set[str] = field(default_factory=set)


def keys_of(delta: Delta, reached: frozenset[Change]) -> list[Key]:
    """Differences of a kind share a cause if they are raised in one place. Where nothing is
    raised: if their targets are siblings, or if they reach just the same changes."""
    if delta.origin:
        return [(delta.category, delta.kind, delta.origin)]
    causes = filter(None, (stem(delta.case.target), reached))
    kind = delta.kind.replace("not finite", "value")  # One wrong formula gives both.
    return [(delta.category, kind, cause) for cause in causes]


class Listing:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._by_key: dict[Key, Entry] = {}
        self._in_hand: set[Key] = set()
        self._tries: Counter[Key] = Counter()
        self._lock = threading.Lock()

    @property
    def entries(self) -> list[Entry]:
        def order(entry: Entry) -> tuple[int, str]:
            return CATEGORIES.index(entry.settled.delta.category), entry.settled.delta.case.target

        return sorted(self._entries, key=order)

    def _known(self, keys: list[Key]) -> Entry | None:
        return next((self._by_key[key] for key in keys if key in self._by_key), None)

    def claim(self, keys: list[Key], target: str) -> bool:
        """Say whether the caller should settle this difference, and then `release` it."""
        with self._lock:
            if entry := self._known(keys):
                entry.targets.add(target)
                return False
            if self._in_hand.intersection(keys) or self._tries[keys[0]] >= _MAX_TRIES:
                return False
            self._tries[keys[0]] += 1
            self._in_hand.update(keys)
            return True

    def release(self, keys: list[Key]) -> None:
        with self._lock:
            self._in_hand.difference_update(keys)

    def add(self, settled: Settled, keys: list[Key]) -> bool:
        """File it under the keys of its first and its smallest case, and say whether it is new."""
        with self._lock:
            known = self._known(keys)
            entry = known or Entry(settled)
            entry.targets.add(settled.delta.case.target)
            self._by_key |= dict.fromkeys(keys, entry)
            if not known:
                self._entries.append(entry)
            return not known
