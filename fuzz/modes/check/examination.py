"""`kerasfuzz check`: classes of the user's, the installed backends, the oracles that apply."""

import math
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.store import Store
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.admission import Entry
from kerasfuzz.fuzz.engine.engine import Engine, Listener, Plan
from kerasfuzz.fuzz.engine.pool import Pool
from kerasfuzz.fuzz.engine.schedule import Schedule
from kerasfuzz.fuzz.engine.state import State
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.feedback.signal import Signal, modules_of
from kerasfuzz.fuzz.modes.check.examples import Finder
from kerasfuzz.fuzz.modes.check.judge import CAUSE, ExampleJudge
from kerasfuzz.fuzz.modes.check.request import Request
from kerasfuzz.fuzz.modes.check.subject import Subject
from kerasfuzz.fuzz.modes.check.verdicts import Fault, Summary
from kerasfuzz.fuzz.modes.replay import new_status, other_cases_shown, still_shows
from kerasfuzz.fuzz.modes.run import SearchOptions, start
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import Report


def drop_backends_that_cannot_import(workers: Workers, jobs: int) -> dict[str, str]:
    """Return why each was dropped. A library may well be for only some backends."""
    start([workers], workers.backends, jobs)

    def refusal(backend: str) -> InputError | None:
        try:
            workers.run(Script(()), backend)
        except InputError as error:
            return error
        return None

    refusals = {backend: error for backend in workers.backends if (error := refusal(backend))}
    if len(refusals) == len(workers.backends):
        raise refusals[workers.backends[0]]
    workers.backends = [backend for backend in workers.backends if backend not in refusals]
    return {backend: str(error) for backend, error in refusals.items()}


def _why_left_out(api: Api, request: Request) -> str:
    """A library's models are many and large, while a file's are what it is about."""
    if api.is_abstract:
        return "a base class: it computes nothing"
    if api.is_model and not request.module.file:
        return "a model: check it by its name"
    if api.kind == "function" and not api.role:
        return "a function of other arguments: if it returns a model, check it by its name"
    if api.kind == "function" and not api.uses_ops:
        return f"it names none of Keras's ops: if it is a Keras {api.role}, check it by its name"
    return "" if api.role else "a class that Keras does not call"


def _of_a_module(finder: Finder, store: Store, jobs: int) -> dict[str, Call | str]:
    request, catalog = finder.request, finder.workers.registry.catalog
    if not (apis := request.apis(catalog)):
        raise InputError(f"{request.module.text} defines no public class or function")
    reasons = {api.name: why for api in apis if (why := _why_left_out(api, request))}
    found = finder.of_each([api for api in apis if api.name not in reasons], store, jobs)
    modules = {name: f"it does not import: {why}" for name, why in catalog.unimportable.items()}
    return found | reasons | modules


class _State(State):
    def observe(self, program: Program, target: str, signal: Signal, cost: int) -> bool:
        """A model's many edges in Keras's trainers would draw the search from the user's code."""
        is_aside = program.model_steps and not self.is_new_in_own_code(target, signal)
        return not is_aside and super().observe(program, target, signal, cost)

    def watched(self, entry: Entry) -> Collection[int]:
        """What the user's own code tests for is not to be lost among Keras's many tests."""
        own = entry.features[modules_of(entry.features) == self.modules.get(entry.target)]
        return super().watched(replace(entry, features=own) if len(own) else entry)

    def _promise(self, path: Path) -> tuple[bool, float]:
        return self.is_in_own_code(self.entries[path]), self.weight(path)


class Examination:
    def __init__(self, workers: Workers, request: Request, search: SearchOptions) -> None:
        self.search, finder, store = search, Finder(workers, request), Store(search.out / "corpus")
        self.accepted = request.accepted
        found: dict[str, Call | str]
        if request.name:
            found = {(example := finder.asked_for(store)).target: example}
        else:
            found = _of_a_module(finder, store, search.jobs)
        # By name: why it has no example.
        self.unchecked = {name: x for name, x in found.items() if isinstance(x, str)}
        examples = {name: x for name, x in found.items() if isinstance(x, Call)}
        self.judge = ExampleJudge(workers, examples, request.module)
        self.subjects = [Subject(workers, self.judge.target(name)) for name in examples]

    def run(self, pool: Pool, listener: Listener) -> Engine:
        judge, search, backends = self.judge, self.search, self.judge.workers.backends
        # Nothing says what is invalid for the user's code, or what may follow it.
        mix = replace(tuning.MIX, invalid=0, composed=0, trained=0)
        # A callback may well write or send something each time that it is called.
        fuzzed = [name for name, x in judge.examples.items() if x.api.role != "callback"]
        schedule = Schedule(dict.fromkeys(fuzzed, 1.0), backends, backends, mix)
        budget = search.seconds if judge.workers.setup.traces_edges else 0, search.executions
        with ThreadPoolExecutor(search.jobs) as threads:
            checks = list(chain(*threads.map(lambda each: [*each.checks()], self.subjects)))
        with TemporaryDirectory() as scratch:
            state = _State(Path(scratch), "", None)
            plan = Plan(judge, schedule, state, search.out, search.seed, *budget)
            plan = replace(plan, examples=checks, overtime=math.inf)
            (engine := Engine(plan, pool, listener)).run()
        return engine

    def revisit(self) -> list[Report]:
        """Replay what earlier checks found, since lines move. Return the findings that are gone."""
        fixed, findings = [], Findings(self.search.out)
        for report in [
            each
            for each in findings.ranked()
            if each.target in self.judge.examples and not each.is_a_script
        ]:
            signatures = [each for each in report.signatures if not each.startswith(CAUSE)]
            changes: dict[str, object] = {}
            if trial := self.judge.trial(report.minimized, self.judge.workers.backends):
                shown = still_shows(trial, report)
                others = other_cases_shown(trial, report) if shown == [] else iter(())
                if left := next((each for each in others if each[1]), None):
                    findings.lead_with(report.id, left[0])
                    shown = left[1]
                for own in self.judge.own(shown or (), trial)[:1]:
                    signatures += own.causes
                    changes = {"category": own.category, "site": str(own.place or report.site)}
                    changes |= {"actual": own.actual, "expected": own.expected}
                if changes or (shown == [] and trial.label.validity == "valid"):
                    changes["status"] = new_status(report, bool(shown)) or report.status
            now = findings.change(report.id, signatures=signatures, **changes)
            fixed += [now] if now.status == "fixed" != report.status else []
        return fixed

    def summaries(self, engine: Engine) -> list[Summary]:
        """Classes that share a faulty line share its finding."""
        findings, found = engine.findings, []
        reports = [x for x in findings.ranked() if any(s.startswith(CAUSE) for s in x.signatures)]
        for subject in self.subjects:
            name = subject.target.name
            causes = {cause for target, cause in engine.tally.causes if target == name}
            own = (x for x in reports if x.target == name or causes.intersection(x.signatures))
            faults = [Fault(report, findings.folder / report.id / "repro.py") for report in own]
            lost = {x.split(" | ")[1] for x in causes} - {x.report.category for x in faults}
            found.append(Summary(name, subject.verdicts(engine.tally, faults, lost, self.accepted)))
        found += [Summary(name, why_unchecked=why) for name, why in self.unchecked.items()]
        return sorted(found, key=lambda summary: summary.name)
