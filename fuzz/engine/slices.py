"""A slice: probe some targets for a few seconds, then really run the most promising cases.

It needs no file of the campaign's, so it is also the unit that a cluster runs.
"""

import contextlib
import math
import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from corpus.failure import Failure
from corpus.values import Case
from fuzz.engine.selection import CHEAP_ORACLES, Selection
from fuzz.executor.processes import ChildDied
from fuzz.executor.protocol import Candidate, Explore, Explored
from fuzz.executor.workers import Workers, WorkersClosed
from fuzz.feedback.signal import Seen, pairs
from fuzz.oracles.check import ORACLES, check
from fuzz.oracles.trial import Trial

# The share of a slice spent probing. Probes notice about half of all bugs, and checks the rest.
_PROBING_SHARE = 0.35
# A slice runs over by up to this share of its time, to check each new anomaly and each target.
_OVERTIME = 0.5


@dataclass(frozen=True)
class Slice:
    # Each target with its share of the time.
    targets: dict[str, float]
    backend: str
    backends: list[str]
    seed: int
    seconds: float
    cases: list[Case]
    seen: Seen
    # The seconds that each costly oracle may take. One that is not listed always runs.
    oracle_budgets: dict[str, float]
    guided: bool = True
    # Cases to run through every oracle before anything else.
    to_check: list[Case] = field(default_factory=list)
    # A case from which to infer its target's declaration: see `kerasfuzz check`.
    example: Case | None = None


@dataclass
class SliceResult:
    seen: Seen = field(default_factory=Seen)
    cases: list[Case] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    # probes, checks, and probes by validity.
    counts: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    # By target.
    checking_seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    valid_checks: Counter[str] = field(default_factory=Counter)
    # By (rule, target, backend).
    expected: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    # Valid cases by (target, backend, "pass" | "wrong" | "error" | "not implemented").
    conformance: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    unchecked: list[Case] = field(default_factory=list)


def run_slice(workers: Workers, task: Slice) -> SliceResult:
    runner = _SliceRunner(workers, task)
    with contextlib.suppress(WorkersClosed):  # What was done before Ctrl-C still counts.
        runner.run()
    return runner.result


class _SliceRunner:
    def __init__(self, workers: Workers, task: Slice) -> None:
        self.workers, self.task = workers, task
        self.rng = random.Random(task.seed)
        self.result = SliceResult(seen=task.seen, unchecked=list(task.to_check))
        self.selection = Selection(task.seen, self.rng, task.guided)
        self.jax_seconds = 0.0

    def run(self) -> None:
        self.workers.handshake(self.task.backend)
        probing = self.task.seconds * _PROBING_SHARE
        if self.task.targets:
            self._explore(probing)
        self.workers.warm_up()
        deadline = time.monotonic() + self.task.seconds - probing
        while self.result.unchecked and time.monotonic() < deadline:
            self._check(self.result.unchecked[-1])
            self.result.unchecked.pop()
        latest = deadline + self.task.seconds * _OVERTIME
        for candidate in self.selection.new_oddities():
            if time.monotonic() > latest:
                break
            self._check(candidate.case, candidate, is_for_its_oddity=True)
        self._check_in_turns(deadline, latest)

    def _check_in_turns(self, deadline: float, latest: float) -> None:
        queues = self.selection.queues
        spent = {name: 0.0 for name, queue in queues.items() if queue}
        while spent and time.monotonic() < (deadline if all(spent.values()) else latest):
            name = min(spent, key=lambda each: spent[each] / self.task.targets.get(each, 1))
            started, best = time.monotonic(), self.selection.take_best(name)
            self._check(best.case, best)
            spent[name] += time.monotonic() - started
            if not queues[name] or self.result.deaths[name]:
                del spent[name]

    def _explore(self, seconds: float) -> None:
        task, result, started = self.task, self.result, time.monotonic()
        request = Explore(
            task.targets, task.cases, task.seed, seconds, task.guided, task.seen, task.example
        )
        for message in self.workers.explore(request, task.backend):
            match message:
                case Candidate(case=case, new_edges=new_edges):
                    self.selection.queues[case.target].append(message)
                    if new_edges:
                        result.seen.edges |= new_edges
                        result.cases.append(case)
                case Explored(counts=counts):
                    result.counts.update(counts, probes=sum(counts.values()))
                case ChildDied(case_in_flight=Case() as case):
                    result.unchecked.append(case)
                    result.counts["probes"] += 1 + sum(map(len, self.selection.queues.values()))
        result.seconds["probing"] += time.monotonic() - started

    @property
    def _checking_seconds(self) -> float:
        return sum(self.result.checking_seconds.values())

    def _shares_used(self) -> dict[str, float]:
        """Return how much each costly oracle has used of the budget that is due to it by now."""
        progress = (1 + self._checking_seconds) / (self.task.seconds * (1 - _PROBING_SHARE))
        return {
            name: self.result.seconds[name] / (budget * progress) if budget > 0 else math.inf
            for name, budget in self.task.oracle_budgets.items()
        }

    def _backends_for(self, candidate: Candidate | None) -> list[str]:
        task = self.task
        # What a probe on JAX has seen may show nowhere else.
        is_from_jax = task.backend.startswith("jax")
        if not candidate or (is_from_jax and (candidate.anomaly or candidate.new_edges)):
            return task.backends
        return self.selection.backends(task.backends, self.jax_seconds, self._checking_seconds)

    def _check(
        self, case: Case, candidate: Candidate | None = None, is_for_its_oddity: bool = False
    ) -> None:
        result, started = self.result, time.monotonic()
        label, rng = (candidate.label, self.rng) if candidate else (None, None)
        trial = Trial(self.workers, case, self._backends_for(candidate), label=label, rng=rng)
        for backend in trial.backends:
            before = time.monotonic()
            trial.plain(backend)
            self.jax_seconds += (time.monotonic() - before) * backend.startswith("jax")
        plain_seconds = time.monotonic() - started
        result.seconds["errors"] += plain_seconds
        oracles = list(CHEAP_ORACLES if candidate else ORACLES)
        if candidate and not is_for_its_oddity:
            oracles += self.selection.costly_oracles(
                candidate, trial.api, self._shares_used(), trial.backends, plain_seconds
            )
        verdict = check(trial, oracles, one_kind_a_backend=False)
        result.counts["checks"] += 1
        result.valid_checks[case.target] += (
            trial.label.validity == "valid" and not is_for_its_oddity
        )
        result.failures += verdict.failures
        result.deaths[case.target] += any(
            each.kind in ("crash", "hang") for each in verdict.failures
        )
        result.expected.update((rule, case.target, backend) for rule, backend in trial.excused)
        result.seen.add_pairs(case.target, pairs(case, trial.api, trial.declared_label))
        if self.task.guided and not trial.edges <= result.seen.edges:
            result.cases.append(case)
        result.seen.edges |= trial.edges
        if trial.label.validity == "valid" and not case.is_model:
            result.conformance.update(
                (case.target, b, _conformance(trial, b, verdict.failures)) for b in trial.backends
            )
        for name, seconds in verdict.seconds.items():
            result.seconds[name] += seconds
        result.checking_seconds[case.target] += time.monotonic() - started


def _conformance(trial: Trial, backend: str, failures: list[Failure]) -> str:
    if ("not-implemented", backend) in trial.excused and trial.plain(backend).error:
        return "not implemented"
    # What fails on every backend is Keras's fault, not this backend's.
    own = [
        f.kind for f in failures if backend in f.backends and len(f.backends) < len(trial.backends)
    ]
    return "error" if "backend-error" in own else "wrong" if own else "pass"
