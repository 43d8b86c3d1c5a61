"""Breaks the long lines of a script inside their brackets, as a person would.

A formatter such as Black gives each number of a long array a line of its own, and a repro must
stay short. Only line breaks are added, and only inside brackets, so the meaning cannot change.
"""

import re
from itertools import pairwise

_INDENT = "    "
# Strings and comments are matched only so that the brackets and commas in them are passed over.
_MARK = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*|[][(){},]""")


def wrapped(code: str, width: int) -> str:
    return "\n".join(part for line in code.split("\n") for part in _wrap(line, width))


def _longest_brackets(line: str) -> list[int]:
    """Return where the longest outer pair of brackets opens, has its commas, and closes."""
    pairs: list[list[int]] = [[]]
    marks: list[int] = []
    depth = 0
    for mark in _MARK.finditer(line):
        if mark[0] in ("(", "[", "{"):
            depth += 1
            marks = [mark.start()] if depth == 1 else marks
        elif mark[0] == "," and depth == 1:
            marks.append(mark.start())
        elif mark[0] in (")", "]", "}") and depth:
            depth -= 1
            if not depth and mark.start() > marks[0] + 1:
                pairs.append([*marks, mark.start()])
    return max(pairs, key=lambda marks: marks[-1] - marks[0] if marks else 0)


def _wrap(line: str, width: int) -> list[str]:
    if len(line) <= width or not (marks := _longest_brackets(line)):
        return [line]
    indent = line[: len(line) - len(line.lstrip())]
    inner, (start, *_, end) = indent + _INDENT, marks
    rows = [line[start + 1 : end]]
    if len(inner + rows[0]) > width:
        items = [line[a + 1 : b + (b < end)].strip() for a, b in pairwise(marks)]
        rows = [item for item in items if item]
        if line[start] == "[":
            rows = _filled(rows, width - len(inner))
    body = [part for row in rows for part in _wrap(inner + row, width)]
    return [line[: start + 1], *body, indent + line[end:]]


def _filled(items: list[str], width: int) -> list[str]:
    rows = items[:1]
    for item in items[1:]:
        if len(rows[-1]) + 1 + len(item) <= width:
            rows[-1] += f" {item}"
        else:
            rows.append(item)
    return rows
