"""Whose a folder is. kerasfuzz writes only into one that is missing, empty or its own."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.corpus.store import case_files, is_stored
from kerasfuzz.corpus.yaml_form import read_case

_MARKER = ".kerasfuzz"
# By a file's place in an output folder: what it holds if we wrote it. A folder with one of these
# is ours even without the marker, which no archive of visible files keeps.
_SIGNS = {
    _MARKER: rb"\AAn output folder",
    ".progress.npz": rb"\APK",
    "stats.json": rb'"(probes|checks)": \d',
    "report.html": rb"<title>kerasfuzz: ",
    "conformance-*.md": rb"\A\| API \| wrong \|",
    "findings/*/report.yaml": rb"(?m)^signatures:",
    "diff/.search/.progress.npz": rb"\APK",
    "coverage/coverage.sqlite": rb"\ASQLite",
}
# Locks, and what version control and file managers leave in an empty folder.
_OF_NO_ACCOUNT = (".run.lock", ".findings.lock", ".gitkeep", ".gitignore", ".DS_Store", "Thumbs.db")
_STORES = ("corpus", "pending", "unconfirmed")


def _holds(path: Path, sign: bytes) -> bool:
    return path.is_file() and bool(re.search(sign, path.read_bytes()))


def _bears_a_sign(out: Path) -> bool:
    entries = (path for name in _STORES for path in case_files(out / name))
    return any(
        _holds(path, sign) for pattern, sign in _SIGNS.items() for path in out.glob(pattern)
    ) or any(map(is_stored, entries))


def _is_added_case(out: Path, path: Path) -> bool:
    try:
        return path.is_relative_to(out / "corpus") and bool(read_case(path))
    except InputError:
        return False


def _foreign_files(out: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(out):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        paths = (Path(parent, x) for x in sorted([*names, *links]) if x not in _OF_NO_ACCOUNT)
        yield from (path for path in paths if not _is_added_case(out, path))


def require_own(out: Path, *overwritten: str) -> None:
    """Refuse a folder that is not ours, or one in which a file to be `overwritten` is not."""
    if out.exists() and not out.is_dir():
        raise InputError(f"--out {out}: not a folder")
    if not _bears_a_sign(out) and (foreign := next(_foreign_files(out), None)):
        raise InputError(
            f"--out {out}: not a folder of kerasfuzz's, since it holds"
            f" {foreign.relative_to(out)}; name a new or an empty one"
        )
    for pattern in overwritten:
        for path in out.glob(pattern):
            refuse_to_overwrite(path, is_ours=_holds(path, _SIGNS[pattern]))


def refuse_to_overwrite(path: Path, is_ours: bool) -> None:
    if path.exists() and not is_ours:
        raise InputError(f"{path}: kerasfuzz did not write this, and would overwrite it; move it")


def claim(out: Path, *overwritten: str) -> None:
    """Make `out` ours for good, so that what a user adds to it later does not lock us out."""
    require_own(out, *overwritten)
    if not (out / _MARKER).exists():
        write_whole(out / _MARKER, "An output folder of kerasfuzz.\n", durable=False)
