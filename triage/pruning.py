"""Takes out of a script the imports, helpers, tensors and variables that it never uses."""

import ast
import re
from collections.abc import Container, Iterable, Iterator

from kerasfuzz.corpus.script import Statement


def _pieces(statements: Iterable[Statement]) -> Iterator[tuple[Statement, ast.stmt]]:
    """Split them into Python's own statements, each with the comments above it."""
    for statement in statements:
        lines, start = statement.code.split("\n"), 0
        for node in ast.parse(statement.code).body:
            yield Statement(statement.stage, "\n".join(lines[start : node.end_lineno])), node
            start = node.end_lineno or 0


def _defined(node: ast.stmt) -> str | None:
    match node:
        case ast.Assign(targets=[ast.Name(name)]) | ast.FunctionDef(name=name):
            return name
        case ast.Import(names=[module]):
            return module.asname or module.name.partition(".")[0]
    return None


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {x.id for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, context)}


def _read(node: ast.stmt) -> set[str]:
    """Return the global names that it needs."""
    own = _names(node.target, ast.Store) if isinstance(node, ast.For) else set()
    if isinstance(node, ast.FunctionDef):
        own = _names(node, ast.Store) | {x.arg for x in ast.walk(node) if isinstance(x, ast.arg)}
    changed = _names(node, ast.Store) if isinstance(node, ast.AugAssign) else set()
    return _names(node, ast.Load) - own | changed


def pruned(statements: Iterable[Statement], preparing: Container[str]) -> list[Statement]:
    """Statements of the `preparing` stages go unless they make or touch what a later one needs.

    Any other call may be the one that fails, so it loses only its variable.
    """
    pieces, kept = list(_pieces(statements)), []
    variables = {_defined(node) for _, node in pieces if isinstance(node, ast.Assign)}
    # A function reads its globals whenever it is called.
    in_functions = {n for _, x in pieces if isinstance(x, ast.FunctionDef) for n in _read(x)}
    needed: set[str] = set()
    for piece, node in reversed(pieces):
        is_for_its_effect = isinstance(node, ast.Import) and "  # " in piece.code
        name = None if is_for_its_effect else _defined(node)
        touched = {name, *_read(node)} & variables - {None}
        if piece.stage in preparing and touched and not touched & (needed | in_functions):
            continue
        if name and name not in needed | in_functions:
            # Where a model is written, an attribute is only our own way to one of its layers.
            acting = ast.Call if piece.stage == "model" else ast.Call | ast.Attribute
            acts = any(isinstance(each, acting) for each in ast.walk(node))
            if not isinstance(node, ast.Assign) or not acts:
                continue
            piece = Statement(piece.stage, re.sub(rf"(?m)^{name} = ", "", piece.code, count=1))
        if isinstance(node, ast.Assign):
            needed -= {name}
        needed |= _read(node)
        kept.append(piece)
    return kept[::-1]
