"""Reads the tests in a source file, and works out at run time what would reverse each."""

import ast
import contextlib
import linecache
import operator
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from types import CodeType, FrameType
from typing import Any

from kerasfuzz.corpus.traces import Hint

_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
# An operand is evaluated a second time, so it may call only what has no effect.
_PURE = {
    *("len", "int", "abs", "min", "max", "tuple", "list", "set", "str", "getattr"),
    *("get", "keys", "lower", "upper", "shape", "ndim", "standardize_dtype"),
}
_SCALARS = (bool, int, float, str, type(None))
# A longer collection is data, not a list of options.
_MOST_OPTIONS = 12


def _words(node: ast.AST) -> frozenset[str]:
    """`self._mode` and `kwargs["mode"]` both speak of the argument `mode`."""
    fields = (getattr(x, name, None) for x in ast.walk(node) for name in ("id", "attr", "value"))
    return frozenset(each.lstrip("_") for each in fields if isinstance(each, str))


def _compiled(node: ast.expr) -> CodeType | None:
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    if all(getattr(each, "id", getattr(each, "attr", "")) in _PURE for each in calls):
        with contextlib.suppress(SyntaxError):  # It may yield or await.
            return compile(ast.Expression(node), "<operand>", "eval")
    return None


def _flipping(held: Any, relation: type[ast.cmpop], other: Any) -> Iterator[tuple[Any, Any]]:
    """Yield (held, wanted), such that `wanted` stands otherwise to `other` than `held` does."""
    if isinstance(held, tuple | list) and isinstance(other, tuple | list):
        for one, another in zip(held, other, strict=False):
            yield from _flipping(one, relation, another)
    elif type(held) not in _SCALARS:
        return
    elif isinstance(other, tuple | list | set | frozenset | dict) and len(other) <= _MOST_OPTIONS:
        for option in sorted(other, key=repr):
            yield from _flipping(held, ast.Eq, option)
    elif holds := _ORDERS.get(relation):
        near = (other, other + 1, other - 1) if type(other) in (int, float) else ()
        flipped = [each for each in near if holds(each, other) != holds(held, other)]
        yield from ((held, each) for each in flipped[:1])
    elif type(other) in _SCALARS and other != held:
        yield held, other


class Comparison:
    """`subject` against `other`. Each comparison in the source makes two, one from each side."""

    def __init__(self, subject: ast.expr, relation: type[ast.cmpop], other: ast.expr) -> None:
        self.words, self.relation = _words(subject), relation
        self.operands = _compiled(subject), _compiled(other)

    def hints(self, frame: FrameType) -> list[Hint]:
        # The line has not run yet, and an earlier part of it may guard this one.
        with contextlib.suppress(Exception):
            held, other = (eval(x, frame.f_globals, frame.f_locals) for x in self.operands if x)
            return [Hint(self.words, each) for each in _flipping(held, self.relation, other)]
        return []


def _sides(node: ast.AST) -> Iterator[tuple[ast.expr, type[ast.cmpop], ast.expr]]:
    if isinstance(node, ast.Compare):
        lefts = [node.left, *node.comparators]
        for left, relation, right in zip(lefts, node.ops, node.comparators, strict=False):
            mirrored = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
            yield left, type(relation), right
            if not isinstance(relation, ast.In | ast.NotIn):
                yield right, mirrored.get(type(relation), type(relation)), left
    elif isinstance(node, ast.Match):
        patterns = (each for case in node.cases for each in ast.walk(case.pattern))
        yield from ((node.subject, ast.Eq, x.value) for x in patterns if type(x) is ast.MatchValue)


class Conditions:
    """One file's comparisons, and a hint without values for each of its other tests, by line."""

    def __init__(self, path: str) -> None:
        self._nodes: dict[int, list[ast.AST]] = defaultdict(list)
        for node in ast.walk(ast.parse("".join(linecache.getlines(path)))):
            if isinstance(node, ast.Compare | ast.Match):
                self._nodes[node.lineno].append(node)
            elif isinstance(node, ast.If | ast.IfExp | ast.While):
                self._nodes[node.test.lineno].append(node)
        self._comparisons = cache(self._comparisons_in)

    def _comparisons_in(self, line: int) -> list[Comparison]:
        sides = (each for node in self._nodes[line] for each in _sides(node))
        return [Comparison(*each) for each in sides if not isinstance(each[0], ast.Constant)]

    def hints(self, frame: FrameType) -> list[Hint]:
        nodes = self._nodes[frame.f_lineno]
        tested = [Hint(_words(node.test)) for node in nodes if hasattr(node, "test")]
        return tested + [x for each in self._comparisons(frame.f_lineno) for x in each.hints(frame)]
