"""What a campaign has learnt about one Keras, and the file in which it lasts to the next run."""

import contextlib
import io
import json
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from kerasfuzz.corpus.files import write_whole
from kerasfuzz.fuzz.engine.admission import Entry
from kerasfuzz.fuzz.feedback.pairs import Seen
from kerasfuzz.fuzz.feedback.signal import Coverage, Way
from kerasfuzz.triage.migration import migrated_oracle

_FILE = ".progress.npz"


def _ways(saved: list[list[str]]) -> list[Way]:
    return [Way(backend, migrated_oracle(oracle)) for backend, oracle in saved]


@dataclass
class Progress:
    coverage: Coverage = field(default_factory=Coverage)
    seen: Seen = field(default_factory=Seen)
    visits: Counter[str] = field(default_factory=Counter)
    entries: dict[Path, Entry] = field(default_factory=dict)

    @classmethod
    def load(cls, out: Path, keras: str) -> Self:
        """Losing it costs only time, so a file that does not read counts as none."""
        unreadable = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile)
        with contextlib.suppress(*unreadable), np.load(out / _FILE) as saved:
            if str(saved["keras"]) == keras:
                tables = np.unpackbits(saved["pairs"], axis=-1).astype(bool)
                rows = json.loads(saved["entries"].tobytes())
                entries = {
                    out / file: Entry(target, np.array(features), _ways(ways), *rest)
                    for file, target, features, ways, *rest in rows
                }
                return cls(
                    Coverage(saved["features"], saved["counts"]),
                    Seen(dict(zip(saved["targets"].tolist(), tables, strict=True))),
                    Counter(json.loads(str(saved["visits"]))),
                    {path: entry for path, entry in entries.items() if path.exists()},
                )
        return cls()

    def save(self, out: Path, keras: str) -> None:
        rows = [
            (
                str(path.relative_to(out)),
                x.target,
                x.features.tolist(),
                x.ways,
                x.cost,
                x.is_admitted,
            )
            for path, x in self.entries.items()
        ]
        np.savez_compressed(
            content := io.BytesIO(),
            keras=keras,
            features=self.coverage.features,
            counts=self.coverage.counts,
            targets=list(self.seen.pairs),
            pairs=np.packbits(np.array(list(self.seen.pairs.values()), bool), axis=-1),
            visits=json.dumps(self.visits),
            entries=np.frombuffer(json.dumps(rows).encode(), np.uint8),
        )
        write_whole(out / _FILE, content.getvalue(), durable=False)
