"""One class under examination: the checks that it always gets, and its verdicts."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from kerasfuzz.corpus.backends import Backend, by_cost
from kerasfuzz.corpus.failure import SPOILING
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.engine.jobs import Check
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.excuses import PROPERTIES
from kerasfuzz.fuzz.modes.check.variations import close_variations, trained
from kerasfuzz.fuzz.modes.check.verdicts import Fault, Verdict
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES, ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.example import ExampleTarget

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
_APPLIES_NOT["optimizer"] = (*_APPLIES_NOT["metric"], "short batch")


class Subject:
    def __init__(self, workers: Workers, target: ExampleTarget) -> None:
        self.target, self.example, self.backends = target, target.example, workers.backends
        self.properties = [p for p in PROPERTIES if p not in _APPLIES_NOT[target.api.kind]]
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

    def verdicts(
        self, tally: Tally, faults: list[Fault], unconfirmed: Collection[str]
    ) -> list[Verdict]:
        trial, why_not = self._trial, dict(_WHY_NOT)
        exercised: dict[str, list[Backend]] = defaultdict(list)
        for target, name, backend in tally.observations:
            exercised[name] += [backend] if target == self.target.name else []
        running = exercised["runs"] = trial.answering
        exercised["backends agree"] = running if len(running) > 1 else []
        exercised["shapes"] = [b for b in running if trial.plain(b).values.get("symbolic")]
        if exercised["masks"] and not self._handles_masks(min(exercised["masks"])):
            why_not["masks"] = "it does not set supports_masking, so Keras drops any mask"
            exercised["masks"] = []
        if not running:
            why_not = dict.fromkeys(self.properties, "it fails before that on every backend")
        wrong = (x.report for x in faults if x.report.kind in SPOILING)
        if set(running) <= {backend for report in wrong for backend in report.backends} and running:
            why_not = dict.fromkeys(self.properties, "its result is in doubt on every backend")
        for name in unconfirmed:
            why_not[name], exercised[name] = "it failed, but not again outside the workers", []
        return [
            Verdict(
                name,
                [*by_cost(exercised[name])],
                why_not.get(name, "no case exercised it"),
                [fault for fault in faults if fault.report.category == name],
            )
            for name in self.properties
        ]

    def _handles_masks(self, backend: str) -> bool:
        writer = self._trial.built()
        writer.add("mask", "supports = layer.supports_masking")
        supports = self._trial.runner.run(writer.script("supports"), backend).values.get(
            "supports", []
        )
        return "mask" in self.example.api.parameters or any(leaf.data for leaf in supports)
