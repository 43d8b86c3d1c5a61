"""Chooses few and small entries that together reach every edge that a corpus reaches."""

import heapq
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from corpus.errors import ToolError
from corpus.files import write_whole
from corpus.formats import canonical
from corpus.program import Program
from corpus.yaml_form import case_text
from fuzz.engine.output import exclusively
from fuzz.executor.workers import Workers
from fuzz.modes.coverage.replaying import Track, corpus_files, replay_corpus


class Cover:
    """An entry's edges are the bits of one integer: as sets, a night's corpus takes gigabytes."""

    def __init__(self) -> None:
        self._bits: dict[int, int] = {}
        self._edges: dict[Path, int] = {}
        self._sizes: dict[Path, int] = {}

    @property
    def edge_count(self) -> int:
        return len(self._bits)

    def add(self, path: Path, case: Program, edges: Iterable[int]) -> None:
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


def readable_names(cases: Iterable[Program]) -> dict[str, Program]:
    """Name each case after its target, as in layers.Dense-2.yaml."""
    counts: Counter[str] = Counter()
    named = {}
    for case in cases:
        stem = case.target.removeprefix("keras.")
        counts[stem.lower()] += 1  # Some file systems take Add and add for one name.
        named[f"{stem}-{counts[stem.lower()]}.yaml"] = case
    return named


def prune_corpus(
    out: Path, to: Path | None, workers: Workers, jobs: int, track: Track
) -> tuple[str, str]:
    """Return a line on what was kept, and a message if some entries did not run."""
    paths, cover = corpus_files(out), Cover()
    with exclusively(out):
        entries, problem = replay_corpus(workers, paths, jobs, track, cover.add)
        if not (kept := cover.choose()):
            raise ToolError("nothing was pruned: no entry reached any of Keras's code")
        if problem and not to:
            raise ToolError(f"nothing was deleted: {problem}")
        if to:
            for name, program in readable_names(entries[path] for path in kept).items():
                write_whole(to / name, case_text(program), durable=False)
        for path in () if to else set(paths) - set(kept):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise ToolError(f"cannot delete {path}: {error.strerror}") from error
    line = f"Kept {len(kept)} of {len(paths)} entries, in {to or out / 'corpus'}."
    return f"{line} They reach all {cover.edge_count} edges.", problem
