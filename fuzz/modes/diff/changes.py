"""What differs between two source trees of Keras. Comments, docstrings and layout do not count."""

import ast
import copy
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path, PurePosixPath

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.executor.protocol import function_number

_BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_MOST_CALLING_FILES = 8


@dataclass(frozen=True)
class Change:
    """A changed function, or the changed statements of a class's or a module's own body."""

    # As in keras/src/ops/nn.py.
    file: str
    # The qualified name; empty for the module.
    name: str
    is_function: bool
    # The numbers of the functions in which it takes effect.
    functions: frozenset[int]
    # The lines in the head of each changed statement. A deletion counts as the statement after it.
    statements: tuple[range, ...]
    # For each of those, the lines of the tests and loops that it stands under.
    guards: tuple[tuple[range, ...], ...] = ()
    # The names in those statements.
    words: frozenset[str] = frozenset()
    # The numbers of the functions that seem to call it, if they have been looked for.
    callers: frozenset[int] = frozenset()

    @property
    def surroundings(self) -> frozenset[int]:
        return self.functions | self.callers

    def is_run(self, lines: range, run: Collection[tuple[int, int]]) -> bool:
        return any((function, line) in run for function in self.functions for line in lines)


@dataclass(frozen=True)
class _Statement:
    """A statement without the blocks below it. Two are equal if they say the same at one depth."""

    text: str
    lines: range = field(compare=False)
    binds: frozenset[str] = field(compare=False)
    mentions: frozenset[str] = field(compare=False)
    attributes: frozenset[str] = field(compare=False)
    guards: tuple[range, ...] = field(compare=False)


def _statement(node: ast.AST, position: str, guards: tuple[range, ...] = ()) -> _Statement:
    header = copy.copy(node)
    for block in _BLOCKS:
        if hasattr(header, block):
            setattr(header, block, [])
    inside = list(ast.walk(header))
    lines = [each.lineno for each in inside if hasattr(each, "lineno")]
    names = [each for each in inside if isinstance(each, ast.Name)]
    binds = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    binds |= {x.asname or x.name.partition(".")[0] for x in inside if isinstance(x, ast.alias)}
    binds |= {node.name} if isinstance(node, _DEFINITIONS) else set()
    return _Statement(
        position + ast.dump(header),
        range(min(lines), max(lines) + 1),
        frozenset(binds),
        frozenset(each.id for each in names),
        frozenset(each.attr for each in inside if isinstance(each, ast.Attribute)),
        guards,
    )


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class _Module:
    """The statements of each scope, by the qualified name that Python gives its code."""

    def __init__(self, path: Path | None) -> None:
        self.scopes: dict[str, list[_Statement]] = defaultdict(list)
        self.functions: set[str] = set()
        try:
            self._read(ast.parse(path.read_bytes() if path else b""), "", "")
        except (SyntaxError, ValueError, OSError) as error:
            raise InputError(f"cannot read {path}: {error}") from None

    def _read(self, parent: ast.AST, scope: str, position: str, *guards: range) -> None:
        for block in _BLOCKS:
            for node in getattr(parent, block, ()):
                if isinstance(node, _DEFINITIONS):
                    self._define(node, scope)
                elif not _is_docstring(node):
                    self.scopes[scope].append(own := _statement(node, position + block, guards))
                    self._read(node, scope, position + block, *guards, own.lines)

    def _define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, at: str) -> None:
        name = f"{at}{'.<locals>' if at in self.functions else ''}.{node.name}".lstrip(".")
        if isinstance(node, _FUNCTIONS):
            self.functions.add(name)
        self.scopes[name].append(_statement(node, ""))
        self._read(node, name, "")

    def affected_by(self, scope: str, statements: list[_Statement]) -> set[str]:
        """Return a class's methods, or the functions that use what these statements define."""
        if scope:
            return {name for name in self.functions if name.startswith(f"{scope}.")}
        bound = {name for statement in statements for name in statement.binds}
        users = {f for f in self.functions if any(bound & s.mentions for s in self.scopes[f])}
        return users or self.functions


def _differing(base: list[_Statement], head: list[_Statement]) -> Iterator[_Statement]:
    for tag, _, _, start, end in SequenceMatcher(None, base, head, autojunk=False).get_opcodes():
        if tag != "equal":
            yield from head[start : max(end, start + 1)] or head[-1:]


def _changes_in(file: str, base: _Module, head: _Module) -> Iterator[Change]:
    # A class that loses a method now inherits it, which changes what its instances do.
    bereft = {name.rpartition(".")[0] for name in base.functions - head.functions} - {""}
    for scope, statements in list(head.scopes.items()):
        changed = {each.lines: each for each in _differing(base.scopes[scope], statements)}
        if changed or scope in bereft:
            is_function = scope in head.functions
            edited = list({*statements} ^ {*base.scopes[scope]})
            names = {scope} if is_function else head.affected_by(scope, edited)
            numbers = frozenset(function_number(file, name) for name in names)
            guards = tuple(each.guards for each in changed.values())
            words = frozenset(x.lstrip("_") for s in edited for x in s.mentions | s.attributes)
            yield Change(file, scope, is_function, numbers, tuple(changed), guards, words)


def _sources(keras: Path) -> dict[PurePosixPath, Path]:
    files = (file for file in (keras / "src").rglob("*.py") if not file.stem.endswith("_test"))
    return {PurePosixPath("keras", file.relative_to(keras)): file for file in sorted(files)}


def changes_between(base: Path, head: Path) -> list[Change]:
    """Compare two `keras` folders."""
    before, after = _sources(base), _sources(head)
    gone = {name: file for name, file in before.items() if name not in after}
    changes: list[Change] = []
    for name, file in after.items():
        # Between releases, files move a folder down or up: backend/torch/nn.py to its ops/.
        moved = (
            old_file
            for old, old_file in gone.items()
            if old.name == name.name
            and (old.parent == name.parents[1] or old.parents[1] == name.parent)
        )
        former = before.get(name) or next(moved, None)
        if not former or former.read_bytes() != file.read_bytes():
            changes += _changes_in(str(name), _Module(former), _Module(file))
    return changes


def with_callers(changes: list[Change], head: Path) -> list[Change]:
    """A caller is known only by its use of the name, so a name that many files use tells none."""
    sources = {str(name): path for name, path in _sources(head).items()}
    texts, module = {name: path.read_bytes() for name, path in sources.items()}, cache(_Module)

    def callers(change: Change) -> Iterator[int]:
        word = change.name.rpartition(".")[2]
        files = [name for name, text in texts.items() if word.encode() in text]
        for file in files if len(files) <= _MOST_CALLING_FILES else [change.file]:
            for name, statements in module(sources[file]).scopes.items():
                if any(word in each.mentions | each.attributes for each in statements):
                    yield function_number(file, name)

    return [replace(x, callers=frozenset(callers(x))) if x.is_function else x for x in changes]


def modules_of(changes: list[Change]) -> tuple[str, ...]:
    """Return the modules that must report edges for every change to be seen."""
    files = {change.file.removesuffix(".py") for change in changes if change.functions}
    return tuple(sorted(file.removesuffix("/__init__").replace("/", ".") for file in files))
