"""Runs Python with the recorder in it, and reads what that has noted."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

from kerasfuzz.corpus.api import Api, Site
from kerasfuzz.corpus.failure import Error
from kerasfuzz.fuzz.executor import releases, tape
from kerasfuzz.fuzz.executor.deaths import post_mortem
from kerasfuzz.fuzz.executor.tape import Ending, Entry, Item, Start

Process: TypeAlias = "subprocess.Popen[bytes]"

_SITE = Path(tape.__file__).parent / "worker" / "recorder" / "site"


@dataclass(frozen=True)
class Recording:
    # As `subprocess` gives it: negative for a signal.
    status: int
    # In the order in which they were written.
    entries: list[Entry]
    # The user's own classes and functions.
    apis: dict[str, Api]
    ending: Ending | None
    # Empty if Keras was never imported.
    backend: str

    @classmethod
    def of(cls, status: int, items: Sequence[Item]) -> Self:
        entries = [item for item in items if isinstance(item, Entry)]
        apis = {item.name: item for item in items if isinstance(item, Api)}
        endings = [item for item in items if isinstance(item, Ending)]
        backend = next((item.backend for item in items if isinstance(item, Start)), "")
        return cls(status, entries, apis, endings[-1] if endings and status else None, backend)

    @property
    def death(self) -> Ending:
        """How a run ended that failed without an exception."""
        line = self.entries[-1].line if self.entries else Site("", 0, "")
        if self.status < 0:
            return Ending(post_mortem(self.status, "", None), line, "backend")
        return Ending(Error("SystemExit", str(self.status), "script"), Site("", 0, ""), "script")

    @property
    def histories(self) -> list[Entry]:
        """The last entry of each subject, which holds its earlier calls, and each that raised."""
        raised = {entry.call for entry in self.entries if entry.raised}
        kept = (entry for entry in self.entries if entry.raised or entry.call not in raised)
        latest: dict[Any, Entry] = {}
        for entry in kept:
            key = entry.subject, entry.raised and entry.call
            # A call that cannot be expressed takes nothing away from those before it.
            is_aside = not entry.program and key in latest and latest[key].program
            latest[(key, entry.call) if is_aside else key] = entry
        return list(latest.values())

    @property
    def last_raised(self) -> list[Entry]:
        """The calls that the last exception passed through, innermost first."""
        sound = [at for at, entry in enumerate(self.entries) if not entry.raised]
        return self.entries[sound[-1] + 1 if sound else 0 :]


def _wait(process: Process) -> int:
    try:
        return process.wait()
    finally:
        process.kill()


def run_python(
    arguments: Sequence[str],
    variables: Mapping[str, str],
    keras: str | None,
    wait: Callable[[Process], int] = _wait,
    **options: Any,
) -> Recording:
    """`keras` is as in `--keras`, and the `options` are those of `subprocess.Popen`."""
    environment = {**os.environ, **variables}
    folders = [_SITE, keras and releases.locate(keras), environment.get("PYTHONPATH")]
    with tempfile.TemporaryDirectory(prefix="kerasfuzz-") as folder:
        environment |= {
            "PYTHONPATH": os.pathsep.join(map(str, filter(None, folders))),
            tape.FOLDER: folder,
        }
        status = wait(subprocess.Popen([sys.executable, *arguments], env=environment, **options))
        return Recording.of(status, list(tape.read(Path(folder))))
