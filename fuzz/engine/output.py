"""A campaign's output folder: its lock, its figures, and the failures left for the next run."""

import contextlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.files import partials_below, write_whole
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import Store, is_stored
from kerasfuzz.corpus.yaml_form import case_text
from kerasfuzz.fuzz.engine.ownership import claim


@contextlib.contextmanager
def exclusively(out: Path, *overwritten: str) -> Iterator[None]:
    """Claim `out`, and hold it against any other run. The lock goes however the process ends."""
    claim(out, *overwritten)
    lock = FileLock(out / ".run.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another kerasfuzz run is using {out}; choose another --out") from None
    except OSError as error:
        raise ToolError(f"cannot write in {out}: {error.strerror}") from error
    try:
        for leftover in partials_below(out):
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def read_stats(out: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(json.loads((out / "stats.json").read_text()))
    return {}


class Pending:
    """Failing cases that a run had no time to minimize. The next run starts with them."""

    def __init__(self, out: Path) -> None:
        self.store = Store(out / "pending")
        self._taken: list[Path] = []

    def take(self, targets: list[str]) -> list[Program]:
        entries = {
            path: case for name in targets for path, case in self.store.entries(name).items()
        }
        self._taken = list(entries)
        return list(entries.values())

    def replace_with(self, cases: list[Program]) -> None:
        wanted = {self.store.path_of(case): case for case in cases}
        for path, case in wanted.items():
            if not path.exists():
                write_whole(path, case_text(case), durable=False)
        for path in filter(is_stored, set(self._taken) - set(wanted)):
            path.unlink(missing_ok=True)
        self._taken = list(wanted)
