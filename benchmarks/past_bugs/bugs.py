"""The list of bugs, and what each one's fix changes."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from kerasfuzz.fuzz.executor.clone import Clone

BUGS = Path(__file__).parents[1] / "past-bugs.yaml"
# The commit of Keras on which every fix of the list can be undone.
BASE = "3422977a5e"
# No campaign of the benchmark runs these files, so they stay as they are.
_LEFT_ALONE = re.compile(r"_test\.py$|openvino|/testing/")


@dataclass(frozen=True)
class Bug:
    # The commit that fixed it.
    fix: str
    area: str


def read_bugs(path: Path = BUGS) -> list[Bug]:
    return [Bug(each["fix"], each["area"]) for each in yaml.safe_load(path.read_text("utf-8"))]


def _difference(clone: Clone, bug: Bug, *words: str) -> str:
    """Unlike `git diff`, this heeds none of the user's settings."""
    return clone.git("diff-tree", "-r", "-M", f"{bug.fix}^", bug.fix, *words)


def _files(clone: Clone, bug: Bug, *options: str) -> list[str]:
    names = _difference(clone, bug, "--name-only", *options, "--", "keras/src").split()
    return [name for name in names if name.endswith(".py") and not _LEFT_ALONE.search(name)]


@cache
def patch(clone: Clone, bug: Bug) -> str:
    """With little context, it still applies where later commits have changed the lines nearby."""
    return _difference(clone, bug, "--patch", "-U2", "--", *_files(clone, bug))


@cache
def fixed_at(clone: Clone, bug: Bug) -> int:
    return int(clone.git("log", "-1", "--format=%ct", bug.fix))


def _functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield the name and the code of each. An inner function is part of its outer one."""
    for each in ast.iter_child_nodes(node):
        if isinstance(each, ast.ClassDef):
            yield from _functions(each, f"{prefix}{each.name}.")
        elif isinstance(each, ast.FunctionDef):
            if ast.get_docstring(each):
                del each.body[0]
            yield prefix + each.name, ast.dump(each)
        else:
            yield from _functions(each, prefix)


def changed_functions(before: str, after: str) -> set[str]:
    """Return those that are changed, added or removed. Comments and docstrings do not count."""
    old, new = (set(_functions(ast.parse(source))) for source in (before, after))
    return {name for name, _ in old ^ new}


def mended_functions(clone: Clone, bug: Bug) -> set[tuple[str, str]]:
    """Return the file and the name of each. A file that the fix adds holds nothing to mend."""
    return {
        (file, name)
        for file in _files(clone, bug, "--diff-filter=M")
        for name in changed_functions(
            clone.git("show", f"{bug.fix}^:{file}"), clone.git("show", f"{bug.fix}:{file}")
        )
    }
