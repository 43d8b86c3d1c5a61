"""Runs each script of a trial and its variants once, and remembers who asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from kerasfuzz.corpus.failure import Outcome
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.executor.workers import Workers

Outcomes: TypeAlias = dict[tuple[Script, str], Outcome]


@dataclass
class Runner:
    workers: Workers
    # These backends run each script in a new process, with none of the workers' short cuts.
    clean: Sequence[str] = ()
    timeout: float = 0
    # It may be shared with other runners.
    outcomes: Outcomes = field(default_factory=dict)
    # What this one was asked for, each with the oracle that was first to do so.
    runs: dict[tuple[Script, str], str] = field(default_factory=dict)
    oracle: str = ""

    def run(self, script: Script, backend: str) -> Outcome:
        if not (outcome := self.outcomes.get(key := (script, backend))):
            outcome = self.workers.run(script, backend, backend in self.clean, self.timeout)
            self.outcomes[key] = outcome
        self.runs.setdefault(key, self.oracle)
        return outcome

    def announce(self, scripts: Iterable[Script], backend: str) -> None:
        """Send in one message what is about to be run, in this order."""
        new = [each for each in dict.fromkeys(scripts) if (each, backend) not in self.outcomes]
        if backend not in self.clean:
            self.workers.send_ahead(new, backend, self.timeout)

    @property
    def edges(self) -> set[int]:
        return set().union(*(self.outcomes[key].edges for key in self.runs))
