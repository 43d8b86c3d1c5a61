"""Makes a script stand alone: with its arguments in it, and the modules that lie beside it."""

import ast
import re
from pathlib import Path

from kerasfuzz.fuzz.modes.scripts.script import UserScript
from kerasfuzz.fuzz.modes.scripts.survey import Sighting
from kerasfuzz.minimizer.source.syntax import blocks

_MAIN_GUARD = re.compile(r"if __name__ == '__main__':")


def _chooses_a_backend(statement: ast.stmt) -> bool:
    """The repro has a line of its own for that."""
    text = ast.unparse(statement)
    return bool(re.match(r"os\.environ(\[|\.setdefault\()'KERAS_BACKEND'", text))


def _is_a_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _inlined(body: list[ast.stmt], folder: Path, seen: set[Path]) -> list[ast.stmt]:
    statements = []
    for each in body:
        is_by_name = isinstance(each, ast.ImportFrom) and not any(x.asname for x in each.names)
        file = folder / f"{getattr(each, 'module', '')}.py"
        if not (is_by_name and file.is_file()):
            statements.append(each)
        elif file not in seen:
            seen.add(file)
            inner = ast.parse(UserScript.read(file).source).body
            inner = [x for x in inner if not _MAIN_GUARD.match(ast.unparse(x))]
            statements += _inlined(inner, folder, seen)
    return statements


def _text(body: list[ast.stmt]) -> str:
    tree = ast.Module([x for x in body if getattr(x, "module", "") != "__future__"], [])
    for block in list(blocks(tree)):
        kept = [x for x in block if not (_chooses_a_backend(x) or _is_a_docstring(x))]
        block[:] = kept or [ast.Pass()]
    return ast.unparse(tree)


def with_its_arguments(source: str, script: UserScript) -> str:
    given = f"import sys\nsys.argv[1:] = {list(script.arguments)!r}\n"
    return given + source if script.arguments else source


def standalone_forms(sighting: Sighting) -> list[str]:
    """Return the most self-contained first."""
    script, body = sighting.bench.script, ast.parse(sighting.source).body
    whole = _inlined(body, script.path.resolve().parent, set())
    return list(dict.fromkeys(with_its_arguments(_text(x), script) for x in (whole, body)))
