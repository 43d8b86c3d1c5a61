"""Chooses few and small entries that together reach every edge that a corpus reaches."""

import heapq
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from corpus.encoding import canonical
from corpus.values import Case


class Cover:
    """An entry's edges are the bits of one integer: as sets, a night's corpus takes gigabytes."""

    def __init__(self) -> None:
        self._bits: dict[int, int] = {}
        self._edges: dict[Path, int] = {}
        self._sizes: dict[Path, int] = {}

    @property
    def edge_count(self) -> int:
        return len(self._bits)

    def add(self, path: Path, case: Case, edges: Iterable[int]) -> None:
        bits = {self._bits.setdefault(edge, len(self._bits)) for edge in edges}
        self._edges[path] = sum(1 << bit for bit in bits)
        self._sizes[path] = len(canonical(case))

    def choose(self) -> list[Path]:
        return sorted(self._without_redundant(self._greedily()))

    def _greedily(self) -> list[Path]:
        """Keep taking the entry with the most new edges for its size."""
        chosen, covered = [], 0

        def priority(path: Path) -> tuple[float, Path]:
            return -(self._edges[path] & ~covered).bit_count() / self._sizes[path], path

        queue = sorted(map(priority, self._edges))
        while queue:
            queued = heapq.heappop(queue)
            gain, path = current = priority(queued[1])
            if gain and current == queued:  # Gains only fall, so this one is still the best.
                chosen.append(path)
                covered |= self._edges[path]
            elif gain:
                heapq.heappush(queue, current)
        return chosen

    def _without_redundant(self, chosen: list[Path]) -> list[Path]:
        """Later choices often cover all that an early one did."""
        after = [0]
        for path in reversed(chosen):
            after.append(after[-1] | self._edges[path])
        kept, before = [], 0
        for path, later in zip(chosen, reversed(after[:-1]), strict=True):
            if self._edges[path] & ~(before | later):
                kept.append(path)
                before |= self._edges[path]
        return kept


def readable_names(cases: Iterable[Case]) -> dict[str, Case]:
    """Name each case after its target, as in layers.Dense-2.yaml."""
    counts: Counter[str] = Counter()
    named = {}
    for case in cases:
        stem = case.target.removeprefix("keras.")
        counts[stem.lower()] += 1  # Some file systems take Add and add for one name.
        named[f"{stem}-{counts[stem.lower()]}.yaml"] = case
    return named
