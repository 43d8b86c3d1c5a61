"""What a closely watched run tells of some functions: their lines, and what they test for."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.values import Arguments, Value


@dataclass(frozen=True)
class Hint:
    """A test in the code that might go the other way for another program."""

    # The names in the expression that it tests, such as "self" and "mode".
    words: frozenset[str]
    # For a comparison: the value of that expression, and one that gives the other answer.
    change: tuple[Value, Value] | None = None


@dataclass(frozen=True)
class Entered:
    """A function that ran."""

    site: Site
    # The numbers of the functions that its first call came through, the nearest first.
    callers: tuple[int, ...]


@dataclass(frozen=True)
class InnerCall:
    """A call of an op, or of a backend's function for one, with what it was really given."""

    # The name of its file, such as "numpy".
    module: str
    function: str
    arguments: Arguments


@dataclass(frozen=True)
class Trace:
    # (the function's number, the line's) for each line that ran.
    lines: frozenset[tuple[int, int]] = frozenset()
    # In the order in which they came up.
    hints: tuple[Hint, ...] = ()
    # By number, in the order of their first calls.
    functions: dict[int, Entered] = field(default_factory=dict)

    @staticmethod
    def joined(traces: Iterable["Trace"]) -> "Trace":
        whole = Trace()
        for each in traces:
            later = {n: x for n, x in each.functions.items() if n not in whole.functions}
            whole = Trace(
                whole.lines | each.lines, whole.hints + each.hints, whole.functions | later
            )
        return whole
