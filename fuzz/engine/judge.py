"""A mode's sides and oracles. A judge travels with each job, so it can be pickled."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.validation import usable
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.registry import Registry


@dataclass
class Judge:
    """Holds the backends of one Keras to every oracle. `check` and `diff` have their own kinds."""

    workers: Workers

    @property
    def registry(self) -> Registry:
        return self.workers.registry

    def trial(self, program: Program, backends: Sequence[str], **options: Any) -> Trial | None:
        """Return None for a program that is malformed. The options are those of a `Runner`."""
        valid = usable([program], self.registry.catalog)
        return Trial(Runner(self.workers, **options), valid[0], backends) if valid else None

    def failures(
        self,
        trial: Trial,
        oracles: Collection[str],
        blames: bool = True,
        rng: random.Random | None = None,
    ) -> list[Failure]:
        """With `blames`, a failure is put down to the first part of the program that fails."""
        return (check if blames else judge)(trial, oracles, one_kind_a_backend=False, rng=rng)

    def side(self, failure: Failure) -> Workers:
        """Return the workers on which the repro of `failure` fails."""
        return self.workers

    def reviewed(self, failure: Failure) -> Failure:
        """Have the last word on a minimized failure."""
        return failure

    def observations(self, trial: Trial) -> set[Any]:
        """Return whatever else the mode wants to know of a program that has been checked."""
        return set()
