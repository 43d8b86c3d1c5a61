"""The output folder of a campaign: its lock, and what lets the next run resume."""

import contextlib
import io
import json
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from corpus.errors import InputError, ToolError
from corpus.files import PARTIAL_SUFFIX, write_whole
from corpus.formats import digest
from corpus.program import Program
from corpus.store import Store
from corpus.yaml_form import case_text
from fuzz.feedback.signal import Seen


@contextlib.contextmanager
def exclusively(out: Path) -> Iterator[None]:
    """Hold `out` against any other run. The system frees the lock however the process ends."""
    lock = FileLock(out / ".run.lock", timeout=0)
    if out.exists() and not out.is_dir():
        raise InputError(f"--out {out}: not a folder")
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"another kerasfuzz run is using {out}; choose another --out") from None
    except OSError as error:
        raise ToolError(f"cannot write in {out}: {error.strerror}") from error
    try:
        for leftover in list(out.rglob(f".*{PARTIAL_SUFFIX}")):
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def read_stats(out: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(json.loads((out / "stats.json").read_text()))
    return {}


def load_progress(out: Path, keras: str) -> tuple[Seen, Counter[str]]:
    """Return what earlier runs on this Keras saw, and their visits by target.

    Losing it costs only time, so a file that does not read counts as none.
    """
    unreadable = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile)
    with contextlib.suppress(*unreadable), np.load(out / ".progress.npz") as saved:
        if str(saved["keras"]) == keras:
            tables = np.unpackbits(saved["pairs"], axis=-1).astype(bool)
            seen = Seen(
                set(saved["edges"].tolist()),
                dict(zip(saved["targets"].tolist(), tables, strict=True)),
            )
            return seen, Counter(json.loads(str(saved["visits"])))
    return Seen(), Counter()


def save_progress(out: Path, keras: str, seen: Seen, visits: Counter[str]) -> None:
    content = io.BytesIO()
    np.savez_compressed(
        content,
        keras=keras,
        edges=np.fromiter(seen.edges, np.int64),
        targets=list(seen.pairs),
        pairs=np.packbits(np.array(list(seen.pairs.values()), bool), axis=-1),
        visits=json.dumps(visits),
    )
    write_whole(out / ".progress.npz", content.getvalue(), durable=False)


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
        wanted = {self.store.folder / case.target / f"{digest(case)}.yaml": case for case in cases}
        for path, case in wanted.items():
            if not path.exists():
                write_whole(path, case_text(case), durable=False)
        for path in set(self._taken) - set(wanted):
            path.unlink(missing_ok=True)
        self._taken = list(wanted)
