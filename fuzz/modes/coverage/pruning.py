"""Chooses few and small entries that together reach every edge that a corpus reaches."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.index import write_index
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import Store, is_stored
from kerasfuzz.corpus.yaml_form import case_text
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.coverage.replaying import Track, corpus_files, replay_corpus

# The index names an entry of up to this many targets for each function.
_INDEXED_PER_FUNCTION = 3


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

    def index(self, targets: Mapping[Path, str]) -> dict[Path, list[int]]:
        """Return for each of these entries the functions whose smallest entries it is among."""
        masks: dict[int, int] = defaultdict(int)
        for edge, bit in self._bits.items():
            masks[edge >> ORDINAL_BITS] |= 1 << bit
        by_size, index = sorted(targets, key=lambda x: (self._sizes[x], x)), defaultdict(list)
        for function, mask in masks.items():
            smallest: dict[str, Path] = {}
            for path in (path for path in by_size if self._edges[path] & mask):
                if smallest.setdefault(targets[path], path) == path:
                    index[path].append(function)
                if len(smallest) == _INDEXED_PER_FUNCTION:
                    break
        return index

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


def readable_names(targets: Iterable[str]) -> Iterator[str]:
    """Name each entry after its target, as in layers.Dense-2.yaml."""
    counts: Counter[str] = Counter()
    for stem in (target.removeprefix("keras.") for target in targets):
        counts[stem.lower()] += 1  # Some file systems take Add and add for one name.
        yield f"{stem}-{counts[stem.lower()]}.yaml"


def prune_corpus(
    out: Path, to: Path | None, workers: Workers, jobs: int, track: Track
) -> tuple[str, str]:
    """Return a line on what was kept, and a message if some entries did not run."""
    paths, cover = corpus_files(out), Cover()
    with exclusively(out):
        entries, problem = replay_corpus(workers, out, paths, jobs, track, cover.add)
        if not (kept := cover.choose()):
            raise ToolError("nothing was pruned: no entry reached any of Keras's code")
        if problem and not to:
            raise ToolError(f"nothing was deleted: {problem}")
        store = Store(out / "corpus")
        targets = {path: store.target_of(path) or entries[path].target for path in kept}
        places = dict(
            zip(
                kept,
                [to / x for x in readable_names(targets.values())] if to else kept,
                strict=True,
            )
        )
        for path in kept if to else ():
            write_whole(places[path], case_text(entries[path]), durable=False)
        write_index(
            to or store.folder, {places[path]: x for path, x in cover.index(targets).items()}
        )
        kept += [] if to else [x for x in paths if not is_stored(x) and x not in targets]
        for path in () if to else set(paths) - set(kept):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise ToolError(f"cannot delete {path}: {error.strerror}") from error
    line = f"Kept {len(kept)} of {len(paths)} entries, in {to or out / 'corpus'}."
    return f"{line} They reach all {cover.edge_count} edges.", problem
