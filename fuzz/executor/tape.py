"""What the recorder, inside a user's process, leaves in a folder for the command to read."""

import contextlib
import os
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from kerasfuzz.corpus.api import Api, Site
from kerasfuzz.corpus.failure import Error
from kerasfuzz.corpus.program import Program

# The variables that tell the recorder where to write, and that the run is only for our sake.
FOLDER, UNDER_EXAMINATION = "KERASFUZZ_TAPE", "KERASFUZZ_UNDER_EXAMINATION"
# What the classes of such a run's script go by. Its file may have any name, even a module's.
SCRIPT_MODULE = "the_script"

# Where an exception arose: in the script's code, at a `raise` of Keras's, elsewhere in Keras's
# code, or in a library that Keras called.
Origin: TypeAlias = Literal["script", "refusal", "accident", "backend"]


@dataclass(frozen=True)
class Entry:
    """One call, after those that its object has had before.

    Its tensors have their real shapes, but only the first few of their `values`.
    """

    api: str
    # The user's line that led to it.
    line: Site
    backend: str
    # Each tells one object or one call from all others of the run.
    subject: tuple[int, int]
    call: tuple[int, int]
    program: Program | None
    # What was left out of the program, or why there is none.
    obstacles: tuple[str, ...]
    is_the_users: bool
    # The type of the exception.
    raised: str = ""
    # What the program has only less of, such as epochs.
    cuts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ending:
    """The exception that ended the run."""

    error: Error
    line: Site
    origin: Origin
    # The classes of Keras that it passed through, the innermost first.
    classes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Start:
    """Keras has been imported."""

    backend: str


Item: TypeAlias = Start | Entry | Ending | Api


def write(item: Item) -> None:
    """Each process has its own file, and one write an item, so that a crash loses nothing."""
    with Path(os.environ[FOLDER], f"{os.getpid()}.tape").open("ab") as file:
        file.write(pickle.dumps(item))


def read(folder: Path) -> Iterator[Item]:
    for path in sorted(folder.glob("*.tape"), key=lambda each: each.stat().st_mtime_ns):
        with path.open("rb") as file, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(file)
