"""Which changed lines the compared programs have run.

Edges tell that a script did something new in a changed function, but not on which line. So such
a script, and only such a one, runs once more under a line tracer.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from corpus.script import Script, Statement
from fuzz.executor.protocol import ORDINAL_BITS
from fuzz.modes.diff.changes import Change
from fuzz.oracles.trial import Trial

_TRACED = """\
import contextlib, sys
files, seen = {files!r}, set()

def trace(frame, event, argument):
    file = "keras/src/" + frame.f_code.co_filename.rpartition("/keras/src/")[2]
    if file in files:
        seen.add((files[file], frame.f_lineno or 0))
        return trace

sys.settrace(trace)
try:
    with contextlib.suppress({suppressed}):
        exec({code!r}, dict(keras=keras, np=np, __name__="__main__"))
finally:
    sys.settrace(None)
lines = np.array(sorted(seen), "int32").reshape(-1, 2)"""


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


def lines_run(head: Trial, changed: dict[int, str], traced: set[int]) -> set[tuple[str, int]]:
    """Return (file, line) for what ran in changed files, if it took an edge beyond `traced`."""
    lines: set[tuple[str, int]] = set()
    known = set(traced)
    for (script, backend), outcome in head.outcomes.items():
        edges = {edge for edge in outcome.edges if edge >> ORDINAL_BITS in changed}
        if edges <= known:
            continue
        known |= edges
        files = sorted({changed[edge >> ORDINAL_BITS] for edge in edges})
        code = _TRACED.format(
            files={file: index for index, file in enumerate(files)},
            # Otherwise an error may come from JAX's trace, and the worker must see it.
            suppressed="Exception" if outcome.error else "",
            code=script.text,
        )
        under_a_tracer = Script((Statement("call", code),), ("lines",), script.traceable)
        for leaf in head.workers.run(under_a_tracer, backend).values.get("lines", ()):
            lines |= {(files[index], line) for index, line in leaf.numbers.astype(int).tolist()}
    return lines


def by_file(changes: list[Change], run: set[tuple[str, int]]) -> dict[str, FileLines]:
    files: dict[str, FileLines] = defaultdict(FileLines)
    for change in changes:
        for lines in change.statements:
            file = files[change.file]
            if not change.is_function:
                file.at_import.append(lines.start)
            elif any((change.file, line) in run for line in lines):
                file.reached.append(lines.start)
            else:
                file.missed.append(lines.start)
    return dict(files)
