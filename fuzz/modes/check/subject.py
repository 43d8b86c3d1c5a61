"""One class under examination: the checks that it always gets, and its verdicts."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from kerasfuzz.corpus.backends import Backend, by_cost
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.engine.jobs import Check
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.properties import PROPERTIES, properties_of
from kerasfuzz.fuzz.modes.check.variations import close_variations, trained
from kerasfuzz.fuzz.modes.check.verdicts import DROPS_MASKS, Fault, Verdict
from kerasfuzz.fuzz.oracles.padding import handles_masks
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES, ORACLES, spoils
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.example import ExampleTarget


class Subject:
    def __init__(self, workers: Workers, target: ExampleTarget) -> None:
        self.target, self.example, self.backends = target, target.example, workers.backends
        self.properties = properties_of(target.api)
        self._trial = Trial(workers, self.example.alone(), workers.backends)

    def _check(self, program: Program, costly: Collection[str], seed: int | None = 0) -> Check:
        asked = {name: self.properties if name in CHEAP_ORACLES else costly for name in ORACLES}
        wanted = [name for name, each in ORACLES.items() if each.property in asked[name]]
        return Check(program, self.backends, wanted, seed)

    def checks(self) -> Iterator[Check]:
        """The example runs in full. For a variation, one backend can speak for the others."""
        yield self._check(self.example.alone(), self.properties, seed=None)
        for variation, costly in close_variations(self.target):
            yield self._check(variation.alone(), costly)
        outputs = next(map(self._trial.result, self._trial.answering), [])
        is_one = len(outputs) == 1 and not outputs[0].path
        if "training" in self.properties and is_one and outputs[0].is_inexact and outputs[0].shape:
            yield self._check(trained(self.example, outputs[0].numbers.shape), ("training",))

    def _exercised(self, tally: Tally) -> dict[str, list[Backend]]:
        """By property. A model's own `train_step` does not run inside a model of ours."""
        trial, found = self._trial, defaultdict[str, list[Backend]](list)
        has_own_step = "train_step" in self.target.api.sites
        for target, oracle, backend in tally.observations:
            if target == self.target.name and not (has_own_step and ORACLES[oracle].is_of_models):
                found[ORACLES[oracle].property].append(backend)
        running = found["runs"] = trial.answering
        found["backends agree"] = running if len(running) > 1 else []
        is_a_layer = self.target.api.kind == "layer"
        found["shapes"] = [
            x for x in running if not is_a_layer or trial.plain(x).values.get("symbolic")
        ]
        return found

    def verdicts(
        self,
        tally: Tally,
        faults: list[Fault],
        unconfirmed: Collection[str],
        accepted: Collection[str] = (),
    ) -> list[Verdict]:
        exercised, running = self._exercised(tally), self._trial.answering
        why_not = {name: each.why_unchecked for name, each in PROPERTIES.items()}
        if "train_step" in self.target.api.sites:
            why_not["training"] = "its `train_step` does not run with a plain `compile`"
        if exercised["masks"] and not handles_masks(self._trial, min(exercised["masks"])):
            why_not["masks"], exercised["masks"] = DROPS_MASKS, []
        if not running:
            why_not = dict.fromkeys(self.properties, "it fails before that on every backend")
        wrong = (x.report for x in faults if spoils(x.report.kind, x.report.oracle))
        if set(running) <= {backend for report in wrong for backend in report.backends} and running:
            why_not = dict.fromkeys(self.properties, "its result is in doubt on every backend")
        for name in (x.report.category or "" for x in faults if x.report.status == "flaky"):
            why_not[name], exercised[name] = "it fails, but not every time", []
        for name in unconfirmed:
            why_not[name], exercised[name] = "it failed, but not again outside the workers", []
        return [
            Verdict(name, [], "you have accepted its failures")
            if name in accepted
            else Verdict(
                name,
                [*by_cost(set(exercised[name]))],
                why_not[name],
                [fault for fault in faults if fault.report.category == name],
            )
            for name in self.properties
        ]
