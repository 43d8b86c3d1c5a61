"""A slice: probe some targets for a few seconds, then really run the most promising cases.

It needs no file of the campaign's, so it is also the unit that a cluster runs.
"""

import contextlib
import math
import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from corpus.case import Case
from corpus.failure import Failure
from fuzz.features import Seen, classes, paired_with, pairs
from fuzz.lab.lab import Lab, LabClosed
from fuzz.lab.processes import ChildDied
from fuzz.oracles.check import ORACLES, check
from fuzz.oracles.trial import Trial
from fuzz.protocol import Candidate, Explore, Explored

# The share of a slice spent probing. Probes notice about half of all bugs, and checks the rest.
_PROBING_SHARE = 0.45
# How often a case that reached no new edge is also run on JAX, given three other backends.
_JAX_CHANCE = 0.35
# The share of a costly oracle's budget that is open to cases with nothing new for it.
_DULL_SHARE = 0.35
# The costly oracles take several times as long as a case's plain runs. If those take longer than
# this, it goes on to them only by a chance that falls in proportion.
_SLOW_CASE_SECONDS = 0.3
# A new edge outweighs any number of new pairs, unless the case raised.
_NEW_EDGE_SCORE, _RAISED_PENALTY = 20, 8
# A rare oddity may not turn up again, so a slice runs over by this share of its time for them.
_ODDITY_OVERTIME = 0.5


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
    # By (rule, target, backend).
    expected: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    # Valid cases by (target, backend, "pass" | "wrong" | "error" | "not implemented").
    conformance: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    unchecked: list[Case] = field(default_factory=list)


def run_slice(lab: Lab, task: Slice) -> SliceResult:
    runner = _SliceRunner(lab, task)
    with contextlib.suppress(LabClosed):  # What was done before Ctrl-C still counts.
        runner.run()
    return runner.result


class _SliceRunner:
    def __init__(self, lab: Lab, task: Slice) -> None:
        self.lab, self.task = lab, task
        self.rng = random.Random(task.seed)
        self.result = SliceResult(seen=task.seen, unchecked=list(task.to_check))
        self.queues: dict[str, list[Candidate]] = defaultdict(list)

    def run(self) -> None:
        self.lab.hello(self.task.backend)
        probing = self.task.seconds * _PROBING_SHARE
        if self.task.targets:
            self._explore(probing)
        self.lab.warm_up()
        deadline = time.monotonic() + self.task.seconds - probing
        while self.result.unchecked and time.monotonic() < deadline:
            self._check(self.result.unchecked[-1])
            self.result.unchecked.pop()
        self._check_oddities(deadline + self.task.seconds * _ODDITY_OVERTIME)
        self._check_in_turns(deadline)

    def _check_oddities(self, deadline: float) -> None:
        """A case that is odd in a new way is all but a finding already."""
        seen = self.result.seen
        for name, queue in self.queues.items():
            for candidate in [each for each in queue if each.oddity]:
                slots = paired_with(candidate.oddity, [0])
                if seen.count_new_pairs(name, slots) and time.monotonic() < deadline:
                    seen.add_pairs(name, slots)
                    queue.remove(candidate)
                    self._check(candidate.case, candidate)

    def _check_in_turns(self, deadline: float) -> None:
        spent = {name: 0.0 for name, queue in self.queues.items() if queue}
        while spent and time.monotonic() < deadline:
            name = min(spent, key=lambda each: spent[each] / self.task.targets.get(each, 1))
            started, queue = time.monotonic(), self.queues[name]
            best = queue.pop(max(range(len(queue)), key=lambda index: self._score(queue[index])))
            self._check(best.case, best)
            spent[name] += time.monotonic() - started
            if not queue or self.result.deaths[name]:
                del spent[name]

    def _explore(self, seconds: float) -> None:
        task, result, started = self.task, self.result, time.monotonic()
        request = Explore(
            task.targets, task.cases, task.seed, seconds, task.guided, task.seen, task.example
        )
        for message in self.lab.explore(request, task.backend):
            match message:
                case Candidate(case=case, new_edges=new_edges):
                    self.queues[case.target].append(message)
                    if new_edges:
                        result.seen.edges |= new_edges
                        result.cases.append(case)
                case Explored(counts=counts):
                    result.counts.update(counts, probes=sum(counts.values()))
                case ChildDied(case_in_flight=Case() as case):
                    result.unchecked.append(case)
                    result.counts["probes"] += 1 + sum(map(len, self.queues.values()))
        result.seconds["probing"] += time.monotonic() - started

    def _score(self, candidate: Candidate) -> float:
        seen, target = self.result.seen, candidate.case.target
        score = self.rng.random()
        if self.task.guided:
            score += seen.count_new_pairs(target, candidate.pairs) / math.sqrt(len(candidate.pairs))
        score += _NEW_EDGE_SCORE * bool(candidate.new_edges)
        # Its like has been checked, and one that raises tells the oracles nothing more.
        return score / _RAISED_PENALTY if candidate.raised else score

    def _oracles_for(self, candidate: Candidate, plain_seconds: float) -> list[str]:
        """A costly oracle saves most of its time for classes of argument that it has not met."""
        if self.rng.random() * plain_seconds > _SLOW_CASE_SECONDS:
            return [name for name, oracle in ORACLES.items() if not oracle.is_costly]
        case, seen, budgets = candidate.case, self.result.seen, self.task.oracle_budgets
        checking = sum(self.result.checking_seconds.values())
        progress = (1 + checking) / (self.task.seconds * (1 - _PROBING_SHARE))
        numbers, chosen = classes(case, self.lab.registry[case.target].api), []
        for name, budget in budgets.items():
            slots = paired_with(name, numbers)
            is_dull = self.task.guided and not seen.count_new_pairs(case.target, slots)
            if self.result.seconds[name] < budget * progress * (_DULL_SHARE if is_dull else 1):
                chosen.append(name)
                if candidate.label.validity == "valid" and not candidate.raised:
                    seen.add_pairs(case.target, slots)
        if case.chain:  # What passes from layer to layer shows in a model.
            chosen.append("functional_model")
        return [name for name in ORACLES if name in chosen or name not in budgets]

    def _backends_for(self, candidate: Candidate | None) -> list[str]:
        """A real run on JAX costs more than the other three together, so dull cases take turns."""
        others = [each for each in self.task.backends if not each.startswith("jax")]
        is_dull = candidate and not (candidate.new_edges or candidate.raised or candidate.oddity)
        is_spared = is_dull and len(others) > 2 and self.rng.random() > _JAX_CHANCE
        return others if is_spared else self.task.backends

    def _check(self, case: Case, candidate: Candidate | None = None) -> None:
        result, started = self.result, time.monotonic()
        label, rng = (candidate.label, self.rng) if candidate else (None, None)
        trial = Trial(self.lab, case, self._backends_for(candidate), label=label, rng=rng)
        for backend in trial.backends:
            trial.plain(backend)
        plain_seconds = time.monotonic() - started
        result.seconds["errors"] += plain_seconds
        oracles = self._oracles_for(candidate, plain_seconds) if candidate else ORACLES
        verdict = check(trial, oracles, one_kind_a_backend=False)
        result.counts["checks"] += 1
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
