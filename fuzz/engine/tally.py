"""A search's running figures, and stats.json."""

import json
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import reduce
from pathlib import Path
from typing import Any

from kerasfuzz.corpus.files import write_whole
from kerasfuzz.fuzz.engine.jobs import Checked
from kerasfuzz.fuzz.engine.output import read_stats

_COUNTS = (
    *("executions", "probes", "checks", "valid", "invalid", "unknown"),
    *("failures", "unconfirmed", "slices", "lost", "admitted", "follow_ups", "several_steps"),
)


def _nested(counts: Counter[Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for (*path, last), count in sorted(counts.items()):
        reduce(lambda level, key: level.setdefault(key, {}), path, tree)[last] = count
    return tree


@dataclass
class Tally:
    started: float = field(default_factory=time.monotonic)
    started_at: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    counts: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    expected: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    skipped: Counter[tuple[str, str]] = field(default_factory=Counter)
    conformance: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    checks: Counter[str] = field(default_factory=Counter)
    observations: set[Any] = field(default_factory=set)
    # (target, cause) for each failure that a mode has named the cause of.
    causes: set[tuple[str, str]] = field(default_factory=set)
    # The findings that this run added, with the second at which each was filed.
    new: dict[str, float] = field(default_factory=dict)
    edges: int = 0
    corpus: int = 0
    waiting: int = 0
    cpu_seconds: float = 0.0
    # (second, edges, new findings), about once a minute.
    timeline: list[tuple[int, int, int]] = field(default_factory=list)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    def add(self, target: str, checked: Checked) -> None:
        self.counts["failures"] += len(checked.failures)
        if checked.check.is_a_follow_up:
            self.counts["follow_ups"] += 1
        else:
            program = checked.check.program
            has_steps = len(program.calls) > 1 or bool(program.model_steps)
            self.counts.update(checks=1, several_steps=has_steps)
            self.checks[target] += 1
        self.skipped.update(checked.skipped)
        self.expected.update(checked.expected)
        self.conformance.update(checked.conformance)
        self.observations |= checked.observations
        self.causes |= {(each.target, cause) for each in checked.failures for cause in each.causes}
        for name, seconds in checked.seconds.items():
            self.seconds[name] += seconds

    def save(self, out: Path, settings: dict[str, Any]) -> None:
        """Write this run's figures, and keep a line for each earlier run."""
        self.timeline.append((round(self.elapsed), self.edges, len(self.new)))
        figures = {name: self.counts[name] for name in _COUNTS}
        figures |= {"edges": self.edges, "corpus": self.corpus, "waiting": self.waiting}
        run = {
            "started": self.started_at,
            "seconds": round(self.elapsed, 1),
            "cpu_seconds": round(self.cpu_seconds, 1),
            **figures,
        }
        earlier = [
            each
            for each in read_stats(out).get("runs", [])
            if each.get("started") != self.started_at
        ]
        stats = {
            **run,
            **settings,
            "client_cpu_seconds": round(time.process_time(), 1),
            "new": self.new,
            "time": {name: round(seconds, 1) for name, seconds in self.seconds.items()},
            "timeline": self.timeline,
            "expected": _nested(self.expected),
            "skipped": _nested(self.skipped),
            "conformance": _nested(self.conformance),
            "runs": [*earlier, run],
        }
        write_whole(out / "stats.json", json.dumps(stats, indent=1), durable=False)
