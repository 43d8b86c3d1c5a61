"""Which statements a line may depend on. In doubt a statement counts, since any call may mutate."""

import ast

from kerasfuzz.minimizer.source.syntax import (
    DEFINITIONS,
    IMPORTS,
    bound,
    callee,
    calls,
    imported,
    path_to,
    used,
)

# They show a value and leave it as it is.
_SHOWING = ("print", "pprint", "display", "summary", "plot_model")


def _mentions(node: ast.AST) -> set[str]:
    """Two statements that have one text in common may mean one file."""
    texts = (x.value for x in ast.walk(node) if isinstance(x, ast.Constant))
    return used(node) | {repr(x) for x in texts if isinstance(x, str) and "." in x}


def _only_shows(statement: ast.stmt, modules: set[str]) -> bool:
    """`print(model.fit(x, y))` does more than that."""
    if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)):
        return isinstance(statement, ast.Expr | ast.Assert) and not calls(statement)
    outer, *inner = calls(statement)
    methods = (each.func for each in inner if isinstance(each.func, ast.Attribute))
    is_showing = callee(outer) in _SHOWING or used(outer.func) == {"plt"}
    return is_showing and all(used(each) <= modules for each in methods)


def _is_needed(statement: ast.stmt, needed: set[str], modules: set[str], own: set[str]) -> bool:
    """`own` are the script's functions, any of which may change any variable."""
    if isinstance(statement, DEFINITIONS):
        return statement.name in needed or bool(statement.decorator_list)
    if isinstance(statement, IMPORTS):
        return bool(bound(statement) & {*needed, "*"})
    if _only_shows(statement, modules):
        return False
    is_an_assignment = isinstance(statement, ast.Assign) and all(map(bound, statement.targets))
    touched = _mentions(statement) - modules if calls(statement) or not is_an_assignment else set()
    is_a_setting = not (is_an_assignment or used(statement) - modules)
    return is_a_setting or bool((bound(statement) | touched) & needed or touched & own)


def after(tree: ast.AST, line: int) -> list[ast.stmt]:
    """Return what would only run later. What follows a definition may be what calls it."""
    later: list[ast.stmt] = []
    for block, statement in reversed(path_to(tree, line)):
        if isinstance(statement, (*DEFINITIONS, ast.For, ast.While)):
            break
        later += block[block.index(statement) + 1 :]
    return later


def unneeded(tree: ast.AST, line: int) -> list[ast.stmt]:
    """Return the statements around `line` that have no say in what happens there."""
    path, modules = path_to(tree, line), set(imported(tree))
    holding = [statement for _, statement in path]
    # Keras calls a class's methods, though the script names none of them.
    methods = [x for each in holding if isinstance(each, ast.ClassDef) for x in each.body]
    others = [each for block, _ in path for each in block if each not in (*holding, *methods)]
    own = {each.name for each in others if isinstance(each, ast.FunctionDef)}
    needed = {each.name for each in holding if isinstance(each, DEFINITIONS)}
    for statement in holding:
        parts = (x for x in ast.iter_child_nodes(statement) if x not in (*holding, *others))
        needed = needed.union(*map(_mentions, parts))
    while found := [each for each in others if _is_needed(each, needed, modules, own)]:
        assigned = (bound(each) for each in found if not isinstance(each, DEFINITIONS))
        needed = needed.union(*map(_mentions, found), *assigned)
        others = [each for each in others if each not in found]
    return others
