"""Which changed lines the compared programs have run.

Edges tell that a script did something new in a changed function, but not on which line. So such
a script, and only such a one, runs once more and is watched.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS
from kerasfuzz.fuzz.modes.diff.changes import Change
from kerasfuzz.fuzz.oracles.trial import Trial


@dataclass
class FileLines:
    """The first line of each changed statement in one file."""

    reached: list[int] = field(default_factory=list)
    missed: list[int] = field(default_factory=list)
    # Outside any function, so every worker has run them.
    at_import: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        groups = {"reached": self.reached, "missed": self.missed, "run at import": self.at_import}
        parts = (f"{name} {', '.join(map(str, sorted(x)))}" for name, x in groups.items() if x)
        return "; ".join(parts)


def lines_run(head: Trial, changed: Collection[int], traced: set[int]) -> set[tuple[int, int]]:
    """Return (function, line) for what ran in `changed`, if it took an edge beyond `traced`."""
    lines: set[tuple[int, int]] = set()
    known = set(traced)
    for (script, backend), outcome in head.runner.outcomes.items():
        edges = {edge for edge in outcome.edges if edge >> ORDINAL_BITS in changed}
        if not edges <= known:
            known |= edges
            lines |= head.runner.workers.watch(script, backend, changed).lines
    return lines


def by_file(changes: list[Change], run: set[tuple[int, int]]) -> dict[str, FileLines]:
    files: dict[str, FileLines] = defaultdict(FileLines)
    for change in changes:
        for lines in change.statements:
            file = files[change.file]
            if not change.is_function:
                file.at_import.append(lines.start)
            elif change.is_run(lines, run):
                file.reached.append(lines.start)
            else:
                file.missed.append(lines.start)
    return dict(files)
