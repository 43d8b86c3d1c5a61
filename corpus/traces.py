"""What a closely watched run tells of some functions: their lines, and what they test for."""

from dataclasses import dataclass

from corpus.values import Value


@dataclass(frozen=True)
class Hint:
    """A test in the code that might go the other way for another program."""

    # The names in the expression that it tests, such as "self" and "mode".
    words: frozenset[str]
    # For a comparison: the value of that expression, and one that gives the other answer.
    change: tuple[Value, Value] | None = None


@dataclass(frozen=True)
class Trace:
    # (the function's number, the line's) for each line that ran.
    lines: frozenset[tuple[int, int]] = frozenset()
    # In the order in which they came up.
    hints: tuple[Hint, ...] = ()
