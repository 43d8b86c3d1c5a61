"""A folder of cases: one subfolder a target, one file a case, named by its content."""

import contextlib
import itertools
import os
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.corpus.formats import digest
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.yaml_form import SUFFIXES, case_text, read_case

SEEDS = Path(__file__).parent / "seeds"
REGRESSIONS = Path(__file__).parent / "regressions"


def case_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                yield Path(parent, name)


def is_stored(path: Path) -> bool:
    """Say whether a store gave the file its name."""
    return bool(re.fullmatch(r"[0-9a-f]{16}", path.stem)) and "." in path.parent.name


class Store:
    """Lists its files at the start but reads them only when asked, so its size costs little."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # What could not be read, as messages for the user.
        self.damaged: list[str] = []
        self._files: dict[str, list[Path]] = {}
        for path in case_files(folder):
            if target := self.target_of(path):
                self._files.setdefault(target, []).append(path)

    def target_of(self, path: Path) -> str | None:
        if is_stored(path):
            return path.parent.name
        case = self._read(path)  # A person put it here.
        return case.target if case else None

    def __len__(self) -> int:
        return sum(map(len, self._files.values()))

    @property
    def targets(self) -> list[str]:
        return list(self._files)

    def paths(self, target: str) -> list[Path]:
        return list(self._files.get(target, ()))

    def path_of(self, case: Program, target: str = "") -> Path:
        return self.folder / (target or case.target) / f"{digest(case)}.yaml"

    def add(self, case: Program, target: str = "") -> bool:
        """Store `case` for `target`, by default its own, and say whether it is new."""
        if (path := self.path_of(case, target)).exists():
            return False
        write_whole(path, case_text(case), durable=False)
        self._files.setdefault(path.parent.name, []).append(path)
        return True

    def entries(self, target: str) -> dict[Path, Program]:
        return self._read_all(target, self.paths(target))

    def get(self, path: Path) -> Program | None:
        """Return an entry, if it is still there and whole."""
        return self._read_all(path.parent.name, [path]).get(path)

    def remove(self, path: Path) -> None:
        with contextlib.suppress(OSError, ValueError):
            path.unlink()
            self._files[path.parent.name].remove(path)

    def sample(
        self, target: str, count: int, rng: random.Random, weight: Callable[[Path], float]
    ) -> list[Program]:
        """Draw by weight, so an entry may come up more than once."""
        paths = self._files.get(target, [])
        drawn = paths and rng.choices(paths, list(map(weight, paths)), k=min(count, len(paths)))
        entries = self._read_all(target, list(dict.fromkeys(drawn)))
        return [entries[path] for path in drawn if path in entries]

    def _read_all(self, target: str, paths: list[Path]) -> dict[Path, Program]:
        entries = {}
        for path in paths:
            if case := self._read(path):
                entries[path] = case
            elif path in self._files.get(target, ()):
                self._files[target].remove(path)
        return entries

    def _read(self, path: Path) -> Program | None:
        try:
            return read_case(path)
        except InputError as error:
            if not is_stored(path):
                self.damaged.append(f"{error}; passed over")
            elif path.exists():
                self.damaged.append(f"{error}; moved to {self._set_aside(path)}")
            return None

    def _set_aside(self, path: Path) -> Path:
        folder = self.folder.parent / "damaged"
        names = (
            f"{path.stem}-{n}{path.suffix}" if n > 1 else path.name for n in itertools.count(1)
        )
        aside = next(folder / name for name in names if not (folder / name).exists())
        try:
            folder.mkdir(exist_ok=True)
            return path.rename(aside)
        except OSError as error:
            raise ToolError(f"cannot move {path} aside: {error.strerror}") from error


class Seeds(Store):
    """The shipped entries, whose names tell their targets: layers.Dense-2.yaml."""

    def __init__(self, folder: Path = SEEDS) -> None:
        super().__init__(folder)

    def target_of(self, path: Path) -> str:
        return f"keras.{path.stem.rpartition('-')[0]}"
