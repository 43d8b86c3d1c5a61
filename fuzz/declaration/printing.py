"""A record's functions as lines of a script, which need nothing of ours."""

import ast
import inspect
import textwrap
from collections.abc import Sequence
from functools import cache

from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.script import Statement
from kerasfuzz.fuzz.declaration.record import Computation
from kerasfuzz.minimizer.source.syntax import bound, used


@cache
def _definitions(function: Computation, has_asserts: bool) -> tuple[str, ...]:
    """Return its source without annotations, after that of each of our functions that it calls."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef | ast.If) and not has_asserts:
            node.body = [each for each in node.body if not isinstance(each, ast.Assert)]
    called = filter(
        inspect.isfunction, map(function.__globals__.get, sorted(used(tree) - bound(tree)))
    )
    return (*(x for each in called for x in _definitions(each, has_asserts)), ast.unparse(tree))


def source_of(functions: Sequence[Computation], has_asserts: bool = True) -> Statement:
    definitions = (text for each in functions for text in _definitions(each, has_asserts))
    return Statement(OWN_STAGE, "\n".join(dict.fromkeys(definitions)))
