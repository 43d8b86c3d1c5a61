"""The jobs that search: probe a target, and check one program. They need no file of the run's."""

import random
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from corpus.calls import Call
from corpus.failure import Failure, Label, Outcome
from corpus.models import JitScript, model_script
from corpus.program import Program
from corpus.results import Results, resolved
from corpus.script import Script
from corpus.validation import usable
from fuzz.engine import tuning
from fuzz.engine.judge import Judge
from fuzz.executor import meter
from fuzz.executor.backends import by_cost, quickest
from fuzz.feedback.anomalies import anomaly
from fuzz.feedback.signal import Seen, classes, pairs
from fuzz.mutation.mutator import Mix, Mutator
from fuzz.mutation.structure import Editor
from fuzz.oracles.models.running import able
from fuzz.oracles.table import ORACLES
from fuzz.oracles.trial import Trial
from fuzz.targets.model_labels import DECLARED_STEPS


@dataclass(frozen=True)
class Done:
    result: Any
    executions: int
    seconds: float


def metered(job: Callable[..., Any], *arguments: Any) -> Done:
    before, started = meter.executions(), time.monotonic()
    result = job(*arguments)
    return Done(result, meter.executions() - before, time.monotonic() - started)


@dataclass(frozen=True)
class Visit:
    """Some probes of one target on the backend `guide`. The best are then checked on `backends`."""

    target: str
    guide: str
    backends: Sequence[str]
    probes: int = tuning.PROBES_A_VISIT
    checks: int = tuning.CHECKS_A_VISIT
    mix: Mix = tuning.MIX


@dataclass(frozen=True)
class Material:
    """What a visit's programs are made from."""

    seed: int
    parents: Sequence[Program] = ()
    donors: Sequence[Program] = ()
    neighbours: Sequence[str] = ()
    # The target's pairs of argument classes so far, or None to be blind to them.
    seen: Seen | None = None


@dataclass(frozen=True)
class Probed:
    program: Program
    label: Label
    # The argument classes of its first call, and the slots of their pairs.
    classes: list[int]
    pairs: list[int]
    edges: frozenset[int]
    raised: bool
    # What the probe noticed, if anything.
    anomaly: str


def _probe_models(judge: Judge, program: Program, backends: Sequence[str]) -> Outcome:
    """None of this can be only traced, and on JAX it takes twenty times as long as on torch."""
    script, chosen = model_script(program, judge.registry.catalog), able(program, backends)
    is_cheap = chosen and (by_cost(chosen)[0] == "torch" or chosen == ["numpy"])
    if not is_cheap or isinstance(script, JitScript):
        return Outcome({"y": []})
    return judge.workers.probe(script, by_cost(chosen)[0])


def probe(judge: Judge, visit: Visit, material: Material) -> list[Probed]:
    registry, seen = judge.registry, material.seen
    outcomes: dict[tuple[Script, str], Outcome] = {}
    target, catalog = registry[visit.target], registry.catalog

    def trial(program: Program) -> Trial:
        return Trial(judge.workers, program, [quickest(visit.backends)], outcomes=outcomes)

    def results_of(program: Program) -> Results:
        return next((trial(valid).results for valid in usable([program], catalog)), {})

    def novelty(call: Call) -> float:
        slots = pairs(classes(call), target.label(call))
        return seen.count_new_pairs(target.name, slots) / len(slots) if seen else 0

    parents, donors = usable(material.parents, catalog), usable(material.donors, catalog)
    editor = Editor(registry, random.Random(material.seed), results_of, material.neighbours, donors)
    mutator = Mutator(
        target, editor, visit.mix, parents, novelty, tuning.DRAWS_A_PROBE if seen else 1
    )
    found = []
    count = min(visit.probes, tuning.PROBES_OF_MODELS) if target.api.needs_a_model else visit.probes
    for program in filter(None, (mutator.next_program() for _ in range(count))):
        each = trial(program)
        label, call = each.declared_label, resolved(program, program.calls[0], {}, catalog)
        if target.api.needs_a_model:
            outcome = _probe_models(judge, program, visit.backends)
            call = next((x for x in each.model_calls.values() if x.target == target.name), call)
        else:
            outcome = judge.workers.probe(each.script, visit.guide)
        numbers = classes(call, program)
        slots, odd = pairs(numbers, label), anomaly(outcome, label)
        label = Label("valid") if label == DECLARED_STEPS else label
        found.append(
            Probed(program, label, numbers, slots, outcome.edges, bool(outcome.error), odd)
        )
        if seen:
            seen.add_pairs(target.name, slots)
        if outcome.error and outcome.error.is_death:
            break  # Its like may follow, and each costs seconds.
    return found


@dataclass(frozen=True)
class Check:
    program: Program
    backends: Sequence[str]
    oracles: Collection[str] = tuple(ORACLES)
    # With a seed, an oracle that needs only one backend samples one.
    seed: int | None = None
    # The target that it was drawn for, if that is not what it calls first.
    target: str = ""


@dataclass(frozen=True)
class Checked:
    failures: list[Failure] = field(default_factory=list)
    edges: Collection[int] = ()
    # (rule, target, backend) for each intended difference.
    expected: list[tuple[str, str, str]] = field(default_factory=list)
    # (target, backend, "pass" | "wrong" | "error" | "not implemented"), for a valid call.
    conformance: list[tuple[str, str, str]] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    observations: set[Any] = field(default_factory=set)


def check(judge: Judge, job: Check) -> Checked:
    if len(job.backends) == len(judge.workers.backends):
        judge.workers.warm_up()
    rng = None if job.seed is None else random.Random(job.seed)
    if not (trial := judge.trial(job.program, job.backends, rng=rng)):
        return Checked()
    failures, name = judge.failures(trial, job.oracles), trial.api.name
    is_telling = trial.label.validity == "valid" and trial.program.is_one_api
    return Checked(
        failures,
        trial.edges,
        [(rule, name, backend) for rule, backend in trial.excused],
        [(name, b, _conformance(trial, b, failures)) for b in trial.backends if is_telling],
        dict(trial.seconds),
        judge.observations(trial),
    )


def _conformance(trial: Trial, backend: str, failures: list[Failure]) -> str:
    lacks = {("not-implemented", backend), ("no-symbolic-call", backend)} & trial.excused
    if lacks and trial.plain(backend).error:
        return "not implemented"
    # What fails on every backend is Keras's fault, not this backend's.
    partial = (f for f in failures if len(f.backends) < len(trial.backends))
    own = [failure.kind for failure in partial if backend in failure.backends]
    return "error" if "backend-error" in own else "wrong" if own else "pass"
