"""The user's code as the engine's one side: which failures count, and under which property."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from corpus.calls import Call
from corpus.failure import Failure
from fuzz.engine.judge import Judge
from fuzz.executor.user_code import UserModule
from fuzz.modes.check.blame import broken_property
from fuzz.modes.check.places import place_of
from fuzz.oracles.table import ORACLES
from fuzz.oracles.trial import Trial
from fuzz.targets.example import ExampleTarget, learn
from fuzz.targets.registry import Registry

# Starts the signature of each failure that a check files.
CAUSE = "check | "


@dataclass
class ExampleJudge(Judge):
    """Counts only what is the fault of the user's code: once for each property and line."""

    example: Call
    module: UserModule

    @property
    def target(self) -> ExampleTarget:
        """Each process infers the declaration for itself, which puts it in its registry."""
        known = self.workers.registry[self.example.target]
        if isinstance(known, ExampleTarget) and known.example == self.example:
            return known
        return learn(self.workers.registry, self.example)

    @property
    def registry(self) -> Registry:
        self.workers.registry.targets[self.example.target] = self.target
        return self.workers.registry

    def failures(
        self, trial: Trial, oracles: Collection[str], blames: bool = True
    ) -> list[Failure]:
        return self.own(super().failures(trial, oracles, blames), trial)

    def own(self, failures: Iterable[Failure], trial: Trial) -> list[Failure]:
        """Return those that are not excused, each under the property that it breaks."""
        found = []
        for failure in failures:
            if name := broken_property(failure, trial.variant(failure.program), self.target):
                place = place_of(failure, self.module)
                cause = f"{CAUSE}{failure.target} | {name} | {place}"
                found.append(replace(failure, category=name, causes=(cause,), place=place))
        return found

    def observations(self, trial: Trial) -> set[tuple[str, str]]:
        """An oracle that does not apply also finds nothing, so note which ones ran a script."""
        return {(ORACLES[oracle].property, backend) for oracle, backend in trial.exercised}
