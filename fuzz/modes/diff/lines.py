"""Which changed lines the compared cases have run.

Edges tell that a script did something new in a changed function, but not on which line. So such
a script, and only such a one, runs once more under a line tracer.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from corpus.script import Script, Statement
from fuzz.modes.diff.aim import Aim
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


class Lines:
    def __init__(self, aim: Aim) -> None:
        self.aim = aim
        self._edges: set[int] = set()
        self._run: set[tuple[str, int]] = set()

    def trace(self, head: Trial) -> None:
        for (script, backend), outcome in head.outcomes.items():
            if not (new := self.aim.changed_edges(outcome.edges - self._edges)):
                continue
            self._edges |= new
            files = sorted({change.file for change in self.aim.reached_by(outcome.edges)})
            code = _TRACED.format(
                files={file: index for index, file in enumerate(files)},
                # Otherwise an error may come from JAX's trace, and the worker must see it.
                suppressed="Exception" if outcome.error else "",
                code=script.text,
            )
            traced = Script((Statement("call", code),), ("lines",), script.traceable)
            for leaf in head.workers.run(traced, backend).values.get("lines", ()):
                assert leaf.data is not None
                self._run.update((files[index], line) for index, line in leaf.data.tolist())

    def by_file(self, changes: list[Change]) -> dict[str, FileLines]:
        files: dict[str, FileLines] = defaultdict(FileLines)
        for change in changes:
            for lines in change.statements:
                file = files[change.file]
                if not change.is_function:
                    file.at_import.append(lines.start)
                elif any((change.file, line) in self._run for line in lines):
                    file.reached.append(lines.start)
                else:
                    file.missed.append(lines.start)
        return dict(files)
