"""Runs a formula on one program's data, and keeps the lines that it took, with constants filled in.

What is kept is what ran, so a repro computes the very numbers that the oracle compared with.
"""

import ast
import builtins
from collections.abc import Iterable
from typing import Any

import numpy as np

from kerasfuzz.corpus.script import literal
from kerasfuzz.fuzz.oracles.formulas.formula import FUNCTIONS, has_no_ties, is_clear_of

_GLOBALS = {"np": np, "has_no_ties": has_no_ties, "is_clear_of": is_clear_of}
_GLOBALS |= {name: eval(code, {"np": np}) for name, code in FUNCTIONS.items()}
_DEFINITIONS = [ast.parse(f"{name} = {code}").body[0] for name, code in FUNCTIONS.items()]


def is_constant(value: object) -> bool:
    """NumPy's scalars are computed from data, and so are none."""
    if type(value) is tuple:
        return all(map(is_constant, value))
    return value is None or type(value) in (bool, int, float, str)


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {x.id for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, context)}


class Folding(ast.NodeTransformer):
    """An `if` inside a loop is decided once, before the loop runs."""

    def __init__(self, names: Iterable[str]) -> None:
        unset = (name for name in names if not hasattr(builtins, name))
        self.variables: dict[str, Any] = dict.fromkeys(unset) | _GLOBALS
        self._kept = list(_DEFINITIONS)
        # The variables of the loop or comprehension that is being folded.
        self._changing: set[str] = set()

    def note(self, code: str) -> None:
        """Keep a line that only a script can run. The caller sets its variables."""
        self._kept += ast.parse(code).body

    def run(self, code: str) -> None:
        for statement in ast.parse(code).body:
            self._run(statement)

    def lines(self, result: str) -> list[str]:
        """Return those that `result` depends on."""
        needed, lines = {result}, []
        for statement in reversed(self._kept):
            stored = _names(statement, ast.Store)
            if isinstance(statement, ast.Assign) and stored:
                if not stored & needed:
                    continue
                needed -= stored
            needed |= _names(statement, ast.Load)
            lines.append(ast.unparse(statement))
        return lines[::-1]

    def _value(self, node: ast.expr) -> Any:
        return eval(ast.unparse(node), self.variables)

    def _run(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.If):
            for each in statement.body if self._value(statement.test) else statement.orelse:
                self._run(each)
        elif isinstance(statement, ast.Assert):
            if not self._value(statement.test):
                raise AssertionError(ast.unparse(statement.test))
        else:
            inner = statement.value if isinstance(statement, ast.Assign) else statement
            self._changing = _names(inner, ast.Store)
            folded = self.visit(statement)
            exec(ast.unparse(folded), self.variables)
            stored = _names(folded, ast.Store) - self._changing
            if not (stored and all(is_constant(self.variables[name]) for name in stored)):
                self._kept.append(folded)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        value = self.variables.get(node.id, node)
        if isinstance(node.ctx, ast.Load) and node.id not in self._changing and is_constant(value):
            return ast.parse(literal(value), mode="eval").body
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """A parameter such as `activation` is called as the function that it names."""
        name = self.variables.get(ast.unparse(node.func))
        if isinstance(name, str) and name in FUNCTIONS:
            node.func = ast.Name(name, ast.Load())
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> list[ast.stmt]:
        taken = ast.Module(node.body if self._value(node.test) else node.orelse, [])
        self.generic_visit(taken)
        return taken.body

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        if _names(node.test, ast.Load) & self._changing:
            return self.generic_visit(node)
        return self.visit(node.body if self._value(node.test) else node.orelse)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """A running total starts without its `0 +`."""
        self.generic_visit(node)
        is_idle = isinstance(node.op, ast.Add) and ast.unparse(node.left) == "0"
        return node.right if is_idle else node
