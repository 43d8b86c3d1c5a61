"""`kerasfuzz check`: one class of the user's, the installed backends, the oracles that apply."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus.program import Program
from corpus.values import Ref
from fuzz.engine import tuning
from fuzz.engine.engine import Engine, Listener, Plan
from fuzz.engine.jobs import Check
from fuzz.engine.pool import Pool
from fuzz.engine.schedule import Schedule
from fuzz.engine.state import State
from fuzz.executor.backends import by_cost
from fuzz.executor.workers import Workers
from fuzz.modes.check.blame import PROPERTIES
from fuzz.modes.check.judge import CAUSE, ExampleJudge
from fuzz.modes.check.request import Request, running_example
from fuzz.modes.check.variations import close_variations, trained
from fuzz.modes.check.verdicts import Fault, Verdict
from fuzz.modes.replay import new_status, still_shows
from fuzz.modes.run import SearchOptions, start
from fuzz.oracles.table import ORACLES
from fuzz.oracles.trial import Trial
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


class Examination:
    def __init__(self, workers: Workers, request: Request, search: SearchOptions) -> None:
        start([workers], workers.backends, search.jobs)
        self.search, self.example = search, running_example(request, workers)
        self.judge = ExampleJudge(workers, self.example, request.module)
        self.properties = [p for p in PROPERTIES if p not in _APPLIES_NOT[self.example.api.kind]]
        self._trial = Trial(workers, self.example.alone(), workers.backends)

    def _check(self, program: Program, costly: Collection[str], seed: int | None = 0) -> Check:
        asked = {False: self.properties, True: costly}
        wanted = [name for name, each in ORACLES.items() if each.property in asked[each.is_costly]]
        return Check(program, self.judge.workers.backends, wanted, seed)

    def checks(self) -> Iterator[Check]:
        """The example runs in full. For a variation, one backend can speak for the others."""
        yield self._check(self.example.alone(), self.properties, seed=None)
        for variation, costly in close_variations(self.judge.target):
            yield self._check(variation.alone(), costly)
        output = self._trial.results.get(Ref(self._trial.program.calls[0].name))
        if "training" in self.properties and output and output.is_float and output.rank:
            yield self._check(trained(self.example, output), ("training",))

    def run(self, pool: Pool, listener: Listener) -> Engine:
        judge, search, backends = self.judge, self.search, self.judge.workers.backends
        # Nothing says what is invalid for the user's code, or what may follow it.
        mix = replace(tuning.MIX, invalid=0, composed=0, trained=0)
        schedule = Schedule({self.example.target: 1.0}, backends, backends, mix)
        budget = search.seconds if judge.workers.setup.traces_edges else 0, search.executions
        with TemporaryDirectory() as scratch:
            (state := State(Path(scratch), "", None)).corpus.add(self.example.alone())
            plan = Plan(judge, schedule, state, search.out, search.seed, *budget)
            plan = replace(plan, examples=list(self.checks()), overtime=math.inf)
            (engine := Engine(plan, pool, listener)).run()
        return engine

    def revisit(self) -> list[Report]:
        """Replay what earlier checks found, since lines move. Return the findings that are gone."""
        fixed, findings = [], Findings(self.search.out)
        for report in [each for each in findings.ranked() if each.target == self.example.target]:
            signatures = [each for each in report.signatures if not each.startswith(CAUSE)]
            changes: dict[str, object] = {}
            if trial := self.judge.trial(report.minimized, self.judge.workers.backends):
                shown = still_shows(trial, report)
                for own in self.judge.own(shown or (), trial)[:1]:
                    signatures += own.causes
                    changes = {"category": own.category, "site": str(own.place or report.site)}
                    changes |= {"actual": own.actual, "expected": own.expected}
                if changes or (shown == [] and trial.label.validity == "valid"):
                    changes["status"] = new_status(report, bool(shown)) or report.status
            now = findings.change(report.id, signatures=signatures, **changes)
            fixed += [now] * (now.status == "fixed" != report.status)
        return fixed

    def verdicts(self, engine: Engine) -> list[Verdict]:
        trial, why_not, exercised = self._trial, dict(_WHY_NOT), defaultdict(list)
        for name, backend in engine.tally.observations:
            exercised[name].append(backend)
        running = exercised["runs"] = trial.answering
        exercised["backends agree"] = running if len(running) > 1 else []
        exercised["shapes"] = [b for b in running if trial.plain(b).values.get("symbolic")]
        if exercised["masks"] and not self._handles_masks(min(exercised["masks"])):
            why_not["masks"] = "it does not set supports_masking, so Keras drops any mask"
            exercised["masks"] = []
        if not running:
            why_not = dict.fromkeys(self.properties, "it fails before that on every backend")
        cause, findings = f"{CAUSE}{self.example.target} | ", engine.findings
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
