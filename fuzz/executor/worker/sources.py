"""Which source files are under test, and their names free of this machine's paths."""

import sys
from functools import cache
from pathlib import Path

# The folders and files of Keras, a plug-in backend and the user's modules.
_roots: list[Path] = []


def put_under_test(location: str) -> None:
    _roots.append(Path(location))
    is_under_test.cache_clear()
    short_path.cache_clear()


@cache
def is_under_test(file: str) -> bool:
    return any(Path(file).is_relative_to(root) for root in _roots)


@cache
def short_path(file: str) -> str:
    """Return `file` from its top-level package down."""
    path = Path(file)
    folders = [root.parent for root in _roots] + sorted(map(Path, sys.path), reverse=True)
    inside = (path.relative_to(folder) for folder in folders if path.is_relative_to(folder))
    return next(inside, Path(path.name)).as_posix()
