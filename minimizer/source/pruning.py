"""Cuts parts out of a script with pysource-minimize, and keeps it a script that a person wrote.

Left alone, that library renames variables, chops strings, puts 0 for any value and takes away a
`fit`'s labels. What comes of it may fail alike, but no longer for the script's reason.
"""

import ast
import contextlib
from collections import Counter
from collections.abc import Callable, Iterator

import pysource_minimize

from kerasfuzz.minimizer.source.passes import Symptom
from kerasfuzz.minimizer.source.syntax import callee, unbound, used

# Without one of these, a call is another call.
_ESSENTIAL = {"x", "y", "loss", "optimizer", "inputs", "outputs", "custom_objects", "safe_mode"}


def _words(tree: ast.AST) -> Counter[str]:
    leaves = (each for each in ast.walk(tree) if isinstance(each, ast.Name | ast.Constant))
    return Counter(map(ast.unparse, leaves))


def _role(value: ast.AST | None) -> str:
    """A call may give way to its argument, which bypasses a layer, but not to a shape."""
    if isinstance(value, ast.Attribute):
        return value.attr
    return "computed" if value and used(value) else "literal"


def _phrases(tree: ast.AST) -> Iterator[object]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(args=args, keywords=keywords):
                given = {each.arg for each in keywords} & _ESSENTIAL
                yield callee(node), tuple(map(_role, args)), frozenset(given)
            case ast.keyword(arg=name, value=value):
                yield "keyword", name, _role(value)
            case ast.Assign(targets=targets, value=value):
                yield "assign", tuple(map(ast.unparse, targets)), _role(value)
            case ast.Return(value=value):
                yield "return", _role(value)
            case ast.Expr(value=ast.Name() | ast.Attribute() | ast.Constant() as value):
                yield "idle", ast.unparse(value)
            case ast.FunctionDef(name=name, args=args, decorator_list=decorators):
                yield name, tuple(x.arg for x in args.args), len(decorators)
            case ast.ClassDef(name=name, bases=bases, decorator_list=decorators):
                yield name, tuple(map(ast.unparse, bases)), len(decorators)


def _structures(tree: ast.AST) -> Iterator[object]:
    """With no witness to say that the script is still sound, what must match stays as it is."""
    words = _words(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Dict(keys=keys):
                yield tuple((ast.unparse(key), words[ast.unparse(key)]) for key in keys if key)
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                if not any(isinstance(each, ast.Call) for each in parts):
                    yield ast.unparse(node)


def _outline(tree: ast.AST, symptom: Symptom) -> set[object]:
    return {*_phrases(tree), *(() if symptom.has_witness else _structures(tree))}


def prune(source: str, symptom: Symptom, accept: Callable[[str], bool]) -> None:
    """Offer `accept` ever smaller scripts."""
    best = ast.parse(source)

    def is_better(text: str) -> bool:
        nonlocal best
        tree = ast.parse(text)
        is_sound = (
            _words(tree) <= _words(best)
            and unbound(tree) <= unbound(best)
            and _outline(tree, symptom) <= _outline(best, symptom)
            and (symptom.find(tree) or not symptom.is_a_check)
        )
        if is_sound and accept(text):
            best = tree
        return best is tree

    with contextlib.suppress(pysource_minimize.CouldNotMinimize):
        pysource_minimize.minimize(source, is_better, retries=0)
