"""Runs the example, its close variations and then fuzzed ones, and collects what breaks."""

import random
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import Executor
from dataclasses import dataclass

from corpus.errors import InputError
from corpus.failure import Failure, Outcome
from corpus.script import Script
from corpus.validation import validated
from corpus.values import Case
from fuzz.engine.slices import Slice, run_slice
from fuzz.engine.tally import Tally
from fuzz.executor.user_code import UserModule
from fuzz.executor.workers import Workers
from fuzz.feedback.signal import Seen
from fuzz.modes.check.blame import PROPERTIES, broken_property
from fuzz.modes.check.places import Place, place_of
from fuzz.modes.check.variations import Variation, close_variations, trained
from fuzz.oracles.check import ORACLES, check
from fuzz.oracles.trial import Trial
from fuzz.targets.example import learn

_SLICE_SECONDS = 10.0
# A shorter slice spends its time on starting.
_SHORTEST_SLICE = 2.0

_WHY_NOT = {
    "backends agree": "it runs on only one backend",
    "shapes": "the symbolic call gives no shape",
    "masks": "it needs a float input of rank 3 or more",
    "gradients": "it needs float32 in and out, on torch, jax or tensorflow",
    "compiled": "no model of it can be built",
    "short batch": "its inputs share no batch axis",
    "training": "it needs one float output with a batch axis",
}
_APPLIES_NOT = {"loss": ("shapes", "masks", "training"), "layer": ()}
_APPLIES_NOT["metric"] = (*_APPLIES_NOT["loss"], "gradients")


@dataclass(frozen=True)
class Suspect:
    """A failure that is the user's, and has yet to be minimized and confirmed."""

    property: str
    place: Place | None
    failure: Failure


class _WatchedTrial(Trial):
    """An oracle that does not apply also finds nothing, so this notes which ones ran a script."""

    exercised: dict[str, set[str]]

    def run(self, script: Script, backend: str) -> Outcome:
        outcome = super().run(script, backend)
        if self.oracle and script is not self.script and not outcome.error:
            self.exercised[ORACLES[self.oracle].property].add(backend)
        return outcome


class Examination:
    def __init__(
        self, workers: Workers, module: UserModule, example: Case, threads: Executor
    ) -> None:
        self.workers, self.module, self.example, self.threads = workers, module, example, threads
        self.target = learn(workers.registry, example)
        self.properties = [p for p in PROPERTIES if p not in _APPLIES_NOT[self.target.api.kind]]
        self.tally = Tally()
        # The first for each property and line of the user's: one fault fails on many cases.
        self.suspects: dict[tuple[str, Place | None], Suspect] = {}
        # By property, the backends on which it was put to the test.
        self.exercised: dict[str, set[str]] = defaultdict(set)
        self._why_not = _WHY_NOT | {"training": "the time was up"}
        self._corpus, self._seen = [example], Seen()

    def why_unchecked(self, name: str) -> str:
        return self._why_not.get(name, "no case exercised it")

    def consider(self, failures: list[Failure]) -> None:
        for failure in failures:
            place = place_of(failure, self.module, self.target.api)
            if (ORACLES[failure.oracle].property, place) in self.suspects:
                continue
            trial = Trial(self.workers, failure.case, self.workers.backends)
            if name := broken_property(failure, trial, self.target):
                self.suspects.setdefault((name, place), Suspect(name, place, failure))

    def _check(self, case: Case, costly: Collection[str]) -> list[Failure]:
        try:
            case = validated(case, self.workers.registry.catalog)
        except InputError:  # The example was just within the limits of size.
            return []
        # The example runs in full. For a variation, one backend can speak for the others.
        rng = None if case == self.example else random.Random(0)
        trial = _WatchedTrial(self.workers, case, self.workers.backends, rng=rng)
        trial.exercised = self.exercised
        oracles = [
            name
            for name, oracle in ORACLES.items()
            if oracle.property in (costly if oracle.is_costly else self.properties)
        ]
        failures = check(trial, oracles, one_kind_a_backend=False).failures
        self.tally.counts.update(["probes", "checks", trial.label.validity])
        self._seen.edges |= trial.edges
        return failures

    def _check_all(self, variations: list[Variation]) -> None:
        for failures in self.threads.map(lambda each: self._check(*each), variations):
            self.consider(failures)

    def look_closely(self) -> None:
        """Put the example through every oracle, and then its close variations."""
        self._check_all([(self.example, self.properties), *close_variations(self.target)])
        trial = Trial(self.workers, self.example, self.workers.backends)
        running = set(trial.answering)
        self.exercised["runs"] = running
        self.exercised["backends agree"] = running if len(running) > 1 else set()
        self.exercised["shapes"] = {b for b in running if trial.plain(b).values.get("symbolic")}
        if self.exercised["masks"] and not self._handles_masks(trial):
            self._why_not["masks"] = "it does not set supports_masking, so Keras drops any mask"
            self.exercised["masks"] = set()
        if not running:
            self._why_not = dict.fromkeys(self.properties, "it fails before that on every backend")

    def _handles_masks(self, trial: Trial) -> bool:
        writer = trial.writer()
        writer.construct()
        writer.build()
        writer.add("mask", "supports = layer.supports_masking")
        backend = min(self.exercised["masks"])
        supports = trial.run(writer.script("supports"), backend).values.get("supports", [])
        return "mask" in trial.api.parameters or any(leaf.data for leaf in supports)

    def train(self) -> None:
        """Fit a model of the layer, with a short last batch."""
        if "training" in self.properties and self.exercised["runs"]:
            self._why_not["training"] = _WHY_NOT["training"]
            backends = sorted(self.exercised["runs"])
            output = Trial(self.workers, self.example, backends).output_of(self.example)
            if output and output.is_float and output.rank:
                self._check_all([(trained(self.example, output), ("training",))])

    def explore(self, deadline: float, jobs: int, rng: random.Random) -> None:
        """Fuzz, guided by each backend in turn, until `deadline` on the monotonic clock."""
        backends, turn = self.workers.backends, 0
        while (left := deadline - time.monotonic()) > _SHORTEST_SLICE:
            slices = [
                Slice(
                    targets={self.target.name: 1.0},
                    backend=backends[(turn + job) % len(backends)],
                    backends=backends,
                    seed=rng.getrandbits(31),
                    seconds=min(left, _SLICE_SECONDS),
                    cases=list(self._corpus),
                    seen=self._seen.of([self.target.name]),
                    oracle_budgets={},
                    example=self.example,
                )
                for job in range(jobs)
            ]
            turn += jobs
            for result in list(
                self.threads.map(lambda each: run_slice(self.workers, each), slices)
            ):
                self.tally.add_slice(result)
                self._seen.update(result.seen)
                self._corpus += [case for case in result.cases if case.target == self.target.name]
                self.consider(result.failures)
                # What killed a probe is still to be run for real.
                self._check_all([(case, ()) for case in result.unchecked[:1]])
        self.tally.edges = len(self._seen.edges)
