"""A corpus's index: for each function of Keras, the smallest entries that reach it."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.files import write_whole

# With the dot, nothing takes it for a case.
_FILE = ".index.json"


def write_index(folder: Path, functions: Mapping[Path, Sequence[int]]) -> None:
    """Write a line for each entry, with the numbers of the functions that it stands for."""
    rows = {path.relative_to(folder).as_posix(): sorted(x) for path, x in functions.items() if x}
    lines = (json.dumps({name: rows[name]}, separators=(",", ":"))[1:-1] for name in sorted(rows))
    write_whole(folder / _FILE, "{\n" + ",\n".join(lines) + "\n}\n")


def read_index(folder: Path) -> dict[int, list[Path]]:
    """Entries that have gone since it was written are left out."""
    file, entries = folder / _FILE, defaultdict(list)
    try:
        for name, functions in json.loads(file.read_bytes()).items() if file.exists() else ():
            for function in functions if (folder / name).exists() else ():
                entries[function].append(folder / name)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise InputError(f"cannot read {file}: {error}; `kerasfuzz prune` writes it anew") from None
    return dict(entries)
