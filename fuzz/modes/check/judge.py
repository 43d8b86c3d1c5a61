"""The user's code as the engine's one side: which failures count, and under which property."""

import random
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor.user_code import UserModule
from kerasfuzz.fuzz.modes.check.blame import broken_property
from kerasfuzz.fuzz.modes.check.divergence import first_to_differ
from kerasfuzz.fuzz.modes.check.excuses import EXCUSES
from kerasfuzz.fuzz.modes.check.places import own_line, place_of
from kerasfuzz.fuzz.modes.check.roots import ROOTS, follows_from
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.example import ExampleTarget, learn
from kerasfuzz.fuzz.targets.registry import Registry

# Starts the signature of each failure that a check files.
CAUSE = "check | "


@dataclass
class ExampleJudge(Judge):
    """Counts only what is the fault of the user's code: once for each property and line."""

    # By the name of the class.
    examples: dict[str, Call]
    module: UserModule

    def target(self, name: str) -> ExampleTarget:
        """Each process infers the declaration for itself, which puts it in its registry."""
        known = self.workers.registry[name]
        if isinstance(known, ExampleTarget) and known.example == self.examples[name]:
            return known
        return learn(self.workers.registry, self.examples[name])

    @property
    def registry(self) -> Registry:
        if not vars(self).get("_has_learnt"):
            for name in self.examples:
                self.target(name)
            vars(self)["_has_learnt"] = True
        return self.workers.registry

    def __getstate__(self) -> dict[str, object]:
        return {"workers": self.workers, "examples": self.examples, "module": self.module}

    def failures(
        self,
        trial: Trial,
        oracles: Collection[str],
        blames: bool = True,
        rng: random.Random | None = None,
    ) -> list[Failure]:
        return self.own(super().failures(trial, oracles, blames, rng), trial)

    def own(self, failures: Iterable[Failure], trial: Trial) -> list[Failure]:
        """Return those that are not excused, and that no more direct failure explains."""
        return [
            failure
            for failure in self._unexcused(failures, trial)
            if not any(follows_from(failure, root) for root in self._roots(failure.target))
        ]

    def _roots(self, name: str) -> list[Failure]:
        """The target keeps them, since it outlives each job's copy of the judge."""
        target, backends = self.target(name), tuple(self.workers.backends)
        if backends not in target.failures:
            trial = Trial(self.workers, target.example.alone(), backends)
            target.failures[backends] = self._unexcused(super().failures(trial, ROOTS), trial)
        return target.failures[backends]

    def _unexcused(self, failures: Iterable[Failure], trial: Trial) -> list[Failure]:
        """Each comes under the property that it breaks."""
        found = []
        for failure in (each for each in failures if each.target in self.examples):
            target = self.target(failure.target)
            own = trial.variant(failure.program)
            if excuse := next((x for x in EXCUSES if x(failure, own, target)), None):
                trial.log.skipped.add(
                    (failure.oracle, excuse.__name__.strip("_").replace("_", " "))
                )
            elif name := broken_property(failure, own, target):
                place = place_of(failure, self.module)
                # What a config lacks shows on many lines: as a value, or as an error on loading.
                made_in = filter(None, [target.api.constructor])
                line = place if name != "save and load" else own_line(self.module, [*made_in])
                # One backend raises where another goes on with the wrong dtype.
                line = (
                    place_of(replace(failure, results={}), self.module)
                    if name == "mixed precision"
                    else line
                )
                cause = f"{CAUSE}{name} | {line or failure.target}"
                found.append(replace(failure, category=name, causes=(cause,), place=place))
        return found

    def reviewed(self, failure: Failure) -> Failure:
        is_a_model = failure.call.api.is_model and failure.program.is_one_api
        trial = self.trial(failure.program, self.workers.backends) if is_a_model else None
        note = trial and first_to_differ(trial, failure)
        return replace(failure, notes=(note, *failure.notes)) if note else failure

    def observations(self, trial: Trial) -> set[tuple[str, str, str]]:
        """An oracle that does not apply also finds nothing, so note which ones ran a script."""
        return {(trial.program.target, *each) for each in trial.log.exercised}
