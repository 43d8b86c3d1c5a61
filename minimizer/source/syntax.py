"""What a syntax tree says without being run: its names, and where its statements are."""

import ast
import builtins
import re
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


def used(node: ast.AST) -> set[str]:
    return {x.id for x in ast.walk(node) if isinstance(x, ast.Name) and type(x.ctx) is ast.Load}


def bound(node: ast.AST) -> set[str]:
    """Return the names that it binds, in any scope."""
    names = set()
    for each in ast.walk(node):
        match each:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.alias():
                names.add(each.asname or each.name.partition(".")[0])
            case _ if isinstance(given := getattr(each, "name", None), str):
                names.add(given)
    return names


def unbound(tree: ast.AST) -> set[str]:
    names = bound(tree)
    return set() if "*" in names else used(tree) - names - {"__file__", *dir(builtins)}


def imported(tree: ast.AST) -> dict[str, str]:
    """Return the full name of each import, by the name that the script has for it."""
    names = {}
    for node in (each for each in ast.walk(tree) if isinstance(each, IMPORTS)):
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                names[alias.asname or alias.name] = f"{node.module}.{alias.name}"
            else:
                package = alias.name.partition(".")[0]
                names[alias.asname or package] = alias.name if alias.asname else package
    return names


def full_names(tree: ast.AST) -> list[str]:
    """Return what it uses of its imports, in order: `layers.Dense` gives keras.layers.Dense."""
    imports = imported(tree)
    inner = {id(x.value) for x in ast.walk(tree) if isinstance(x, ast.Attribute)}
    chains = [x for x in ast.walk(tree) if isinstance(x, ast.Attribute | ast.Name)]
    chains.sort(key=lambda x: (x.lineno, x.col_offset))
    texts = (re.match(r"(\w*)([\w.]*)", ast.unparse(x)) for x in chains if id(x) not in inner)
    return [imports[text[1]] + text[2] for text in texts if text and text[1] in imports]


def callee(call: ast.Call) -> str:
    """Return the last word of what is called, or "" if that is itself a result."""
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def calls(node: ast.AST) -> list[ast.Call]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Call)]


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for each in ast.walk(node):
        for _, value in ast.iter_fields(each):
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                yield value


def path_to(tree: ast.AST, line: int) -> list[tuple[list[ast.stmt], ast.stmt]]:
    """Return each statement that holds `line` with its block, the outermost first."""
    return [
        (block, statement)
        for block in blocks(tree)
        for statement in block
        if statement.lineno <= line <= (statement.end_lineno or 0)
    ]


def statement_at(tree: ast.AST, line: int) -> ast.stmt | None:
    return next((statement for _, statement in reversed(path_to(tree, line))), None)


def skeleton(statement: ast.AST | None) -> str:
    """What a statement keeps when it moves, or its sizes change."""
    return re.sub(r"\d+", "N", ast.unparse(statement)) if statement else ""


def without_statement(source: str, line: int) -> str:
    """Every other statement keeps its line."""
    lines, statement = source.split("\n"), statement_at(ast.parse(source), line)
    if statement and statement.end_lineno:
        first, count = statement.lineno - 1, statement.end_lineno - statement.lineno
        lines[first : statement.end_lineno] = [f"{lines[first][: statement.col_offset]}pass"]
        lines[first + 1 : first + 1] = [""] * count
    return "\n".join(lines)
