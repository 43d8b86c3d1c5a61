"""Carries a person's comments over to a YAML file that is written anew."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import yaml

# The keys that lead to a node. An item of a list goes by its `id`, if it has one.
_Place: TypeAlias = tuple[object, ...]


@dataclass(frozen=True)
class _Span:
    first: int
    last: int


def _parts(node: Any) -> Iterator[tuple[object, Any, Any]]:
    """Yield the name, the first node and the value of each part that starts a line."""
    if isinstance(node, yaml.ScalarNode) or node.flow_style:
        return
    for index, part in enumerate(node.value):
        if isinstance(node, yaml.MappingNode):
            yield str(part[0].value), part[0], part[1]
        else:
            ids = (value.value for name, _, value in _parts(part) if name == "id")
            yield str(next(ids, index)), part, part


def _spans(node: Any, above: _Place = ()) -> Iterator[tuple[_Place, _Span]]:
    for name, first, value in _parts(node) if node else ():
        yield (*above, name), _Span(first.start_mark.line, value.end_mark.line)
        yield from _spans(value, (*above, name))


def _comments(text: str) -> Iterator[tuple[int, str, bool]]:
    """Yield each with its line, and whether it follows something on that line."""
    for before, after in pairwise(yaml.scan(text)):
        start = before.end_mark.index
        for match in re.compile("#.*").finditer(text, start, after.start_mark.index):
            head = text[: match.start()]
            yield head.count("\n"), match[0].rstrip(), bool(head.rpartition("\n")[2].strip())


def _placed(text: str) -> Iterator[tuple[_Place, str, bool]]:
    """A comment is about what it follows on its line, or else about what comes next."""
    spans = list(_spans(yaml.compose(text)))
    for line, comment, is_trailing in _comments(text):
        begun = (place for place, span in reversed(spans) if span.first <= line)
        coming = (place for place, span in spans if span.first > line)
        yield next(begun if is_trailing else coming, ()), comment, is_trailing


def with_comments(text: str, earlier: str) -> str:
    """Add the comments of `earlier` that `text` lacks. One whose key is gone moves up a level."""
    if "#" not in earlier or not (placed := list(_placed(earlier))):
        return text
    lines, spans = text.split("\n"), dict(_spans(yaml.compose(text)))
    above, present = [""] * len(lines), {comment for _, comment, _ in _comments(text)}
    for place, comment, is_trailing in (each for each in placed if each[1] not in present):
        kept = (spans[place[:n]] for n in range(len(place), 0, -1) if place[:n] in spans)
        at = next(kept, _Span(len(lines) - 1, len(lines))).first
        if is_trailing and spans.get(place) == _Span(at, at):
            lines[at] += f"  {comment}"
        else:
            above[at] += f"{lines[at].removesuffix(lines[at].lstrip())}{comment}\n"
    return "\n".join(head + line for head, line in zip(above, lines, strict=True))
