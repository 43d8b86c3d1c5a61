"""`kerasfuzz check`: one class of the user's, the installed backends, the oracles that apply."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.calls import Call
from corpus.failure import Failure
from corpus.program import Program
from corpus.values import Ref
from fuzz.engine import tuning
from fuzz.engine.engine import Plan
from fuzz.engine.jobs import Check
from fuzz.engine.judge import Judge
from fuzz.engine.schedule import Schedule
from fuzz.engine.state import State
from fuzz.executor.backends import by_cost
from fuzz.executor.user_code import UserModule
from fuzz.modes.check.blame import PROPERTIES, broken_property
from fuzz.modes.check.places import place_of
from fuzz.modes.check.variations import close_variations, trained
from fuzz.modes.check.verdicts import Fault, Verdict
from fuzz.modes.replay import still_shows
from fuzz.modes.run import Search
from fuzz.oracles.table import ORACLES
from fuzz.oracles.trial import Trial
from fuzz.targets.example import ExampleTarget, learn
from fuzz.targets.registry import Registry
from triage.findings import Findings
from triage.report import Report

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
# Starts the signature of each failure that a check files.
_CAUSE = "check | "


@dataclass
class ExampleJudge(Judge):
    """Counts only what is the fault of the user's code: once for each property and line."""

    example: Call
    module: UserModule

    @property
    def target(self) -> ExampleTarget:
        """Each process infers the declaration for itself."""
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
        return [
            x for each in super().failures(trial, oracles, blames) for x in self.sorted(each, trial)
        ]

    def sorted(self, failure: Failure, trial: Trial) -> list[Failure]:
        """Return `failure` under the property that it breaks, unless it is excused."""
        if not (name := broken_property(failure, trial.variant(failure.program), self.target)):
            return []
        place = place_of(failure, self.module)
        cause = f"{_CAUSE}{failure.target} | {name} | {place}"
        return [replace(failure, category=name, causes=(cause,), place=place)]

    def observations(self, trial: Trial) -> set[tuple[str, str]]:
        """An oracle that does not apply also finds nothing, so note which ones ran a script."""
        return {(ORACLES[oracle].property, backend) for oracle, backend in trial.exercised}


class Examination:
    def __init__(self, judge: ExampleJudge, search: Search) -> None:
        self.judge, self.search, self.example = judge, search, judge.example
        self.properties = [p for p in PROPERTIES if p not in _APPLIES_NOT[judge.target.api.kind]]
        self._trial = Trial(judge.workers, self.example.alone(), judge.workers.backends)

    def _check(self, program: Program, costly: Collection[str], seed: int | None = 0) -> Check:
        wanted = (
            n
            for n, o in ORACLES.items()
            if o.property in (costly if o.is_costly else self.properties)
        )
        return Check(program, self.judge.workers.backends, list(wanted), seed)

    def plan(self, scratch: Path) -> Plan:
        """The example runs in full. For a variation, one backend can speak for the others."""
        judge, search, backends = self.judge, self.search, self.judge.workers.backends
        checks = [self._check(self.example.alone(), self.properties, seed=None)]
        checks += [self._check(x.alone(), costly) for x, costly in close_variations(judge.target)]
        output = self._trial.results.get(Ref(self._trial.program.calls[0].name))
        if "training" in self.properties and output and output.is_float and output.rank:
            checks.append(self._check(trained(self.example, output), ("training",)))
        fuzzed = {self.example.target: 1.0} if judge.workers.setup.traces_edges else {}
        # Nothing says what is invalid for the user's code, or what may follow it.
        schedule = Schedule(
            fuzzed, backends, backends, replace(tuning.MIX, invalid=0, composed=0, trained=0)
        )
        state = State(scratch, "", None)
        state.corpus.add(self.example.alone())
        budget = search.seconds, search.executions
        return Plan(judge, schedule, state, search.out, search.seed, *budget, checks, math.inf)

    def revisit(self, findings: Findings) -> list[Report]:
        """Replay what earlier checks found, since lines move. Return the findings that are gone."""
        fixed = []
        for report in [each for each in findings.ranked() if each.target == self.example.target]:
            trial = self.judge.trial(report.minimized, self.judge.workers.backends)
            shown = still_shows(trial, report) if trial else None
            own = [x for each in shown or () if trial for x in self.judge.sorted(each, trial)]
            signatures = [each for each in report.signatures if not each.startswith(_CAUSE)]
            changes: dict[str, object] = {"signatures": signatures + [x.causes[0] for x in own[:1]]}
            if own:
                status = "regressed" if report.status == "fixed" else report.status
                changes |= {"category": own[0].category, "status": status}
                changes |= {"site": str(own[0].place or report.site), "actual": own[0].actual}
            elif trial and shown == [] and trial.label.validity == "valid":
                changes |= {} if report.status == "ignored" else {"status": "fixed"}
            if findings.change(report.id, **changes).status == "fixed" != report.status:
                fixed.append(report)
        return fixed

    def verdicts(self, findings: Findings, observations: set[tuple[str, str]]) -> list[Verdict]:
        trial, why_not, exercised = self._trial, dict(_WHY_NOT), defaultdict(list)
        for name, backend in observations:
            exercised[name].append(backend)
        running = exercised["runs"] = trial.answering
        exercised["backends agree"] = running if len(running) > 1 else []
        exercised["shapes"] = [b for b in running if trial.plain(b).values.get("symbolic")]
        if exercised["masks"] and not self._handles_masks(min(exercised["masks"])):
            why_not["masks"] = "it does not set supports_masking, so Keras drops any mask"
            exercised["masks"] = []
        if not running:
            why_not = dict.fromkeys(self.properties, "it fails before that on every backend")
        cause = f"{_CAUSE}{self.example.target} | "
        shown = [r for r in findings.ranked() if any(s.startswith(cause) for s in r.signatures)]
        faults = [Fault(report, findings.folder / report.id / "repro.py") for report in shown]
        return [
            Verdict(
                name,
                by_cost(exercised[name]),
                why_not.get(name, "no case exercised it"),
                [fault for fault in faults if fault.report.category == name],
            )
            for name in self.properties
        ]

    def _handles_masks(self, backend: str) -> bool:
        writer = self._trial.writer()
        writer.construct()
        writer.build()
        writer.add("mask", "supports = layer.supports_masking")
        supports = self._trial.run(writer.script("supports"), backend).values.get("supports", [])
        return "mask" in self.example.api.parameters or any(leaf.data for leaf in supports)
