"""Writes files so that a reader, or a power cut, never sees half of one."""

import os
import uuid
from pathlib import Path

from kerasfuzz.corpus.errors import InputError, ToolError


def partial_in(folder: Path) -> Path:
    """Return a new name for what is being written, until it is whole."""
    return folder / f".{uuid.uuid4().hex}.partial"


def partials_below(folder: Path) -> list[Path]:
    """Return what a process that was killed has left under a name from `partial_in`."""
    return list(folder.rglob(f".{'[0-9a-f]' * 32}.partial"))


def write_whole(path: Path, content: str | bytes, durable: bool = True) -> None:
    """Replace `path` in one step. `durable` also waits for the disk, for what cannot be redone."""
    partial = partial_in(path.parent)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ToolError(f"cannot write {path}: {error.strerror}") from error


def cache_folder() -> Path:
    """Return the folder for what can be made again: Keras releases, instrumented code."""
    if chosen := os.environ.get("KERASFUZZ_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kerasfuzz"


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text") from None
