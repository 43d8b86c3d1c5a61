"""The jobs that search: probe a target, and check one program. They need no file of the run's."""

import itertools
import random
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.backends import by_cost, enough_to_vote, quickest
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Failure, Label, Outcome
from kerasfuzz.corpus.models import JitScript
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.results import Results, resolved
from kerasfuzz.corpus.scaling import shrunk
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.traces import Hint
from kerasfuzz.corpus.training import able
from kerasfuzz.corpus.validation import usable
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor import meter
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.feedback.anomalies import anomaly
from kerasfuzz.fuzz.feedback.pairs import Seen, classes, pairs
from kerasfuzz.fuzz.feedback.signal import Signal, Way, features_of
from kerasfuzz.fuzz.mutation.follow_ups import FOLLOW_UPS, refilled, retyped
from kerasfuzz.fuzz.mutation.invalidation import with_each_odd_value
from kerasfuzz.fuzz.mutation.mutator import Mix, Mutator, is_small
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.expected import rules_of_lacks
from kerasfuzz.fuzz.oracles.table import ORACLES, ORACLES_OF_DATA, ORACLES_OF_DTYPES
from kerasfuzz.fuzz.oracles.trial import Trial, run_together
from kerasfuzz.fuzz.targets.model_labels import DECLARED_STEPS
from kerasfuzz.triage import stats


@dataclass(frozen=True)
class Done:
    result: Any
    executions: int
    seconds: float


def metered(job: Callable[..., Any], *arguments: Any) -> Done:
    before, started = meter.executions(), time.monotonic()
    result = job(*arguments)
    return Done(result, meter.executions() - before, time.monotonic() - started)


def in_turn(judge: Judge, calls: Sequence[tuple[Any, ...]]) -> list[Done]:
    return [metered(job, judge, *arguments) for job, *arguments in calls]


@dataclass(frozen=True)
class Visit:
    """Some probes of one target. The best are then checked on `backends`, and always on `guide`."""

    target: str
    guide: str
    backends: Sequence[str]
    probes: int = tuning.PROBES_PER_VISIT
    checks: int = tuning.CHECKS_PER_VISIT
    mix: Mix = tuning.MIX
    # So many of them are sure to run on the guide.
    on_the_guide: int = tuning.THOROUGH_PER_VISIT
    # With how many other fills each of them is checked as well.
    refills: int = 0
    # Whether it also goes through every fill, dtype and flaw, each on one program.
    is_a_sweep: bool = False
    # Whether its thorough checks get all the costly oracles, and its sweep every wrong value.
    is_exhaustive: bool = False
    # Whether it aims at the guide's own code. Shared code is probed where that costs least.
    probes_the_guide: bool = True

    @property
    def is_of_user_code(self) -> bool:
        return not self.target.startswith("keras.")


@dataclass(frozen=True)
class Material:
    """What a visit's programs are made from."""

    seed: int
    parents: Sequence[Program] = ()
    donors: Sequence[Program] = ()
    neighbours: Sequence[str] = ()
    # The target's pairs of argument classes so far, or None to be blind to them.
    seen: Seen | None = None
    # For a burst: the one new entry that all of them come from, and what its code tested for.
    focus: Program | None = None
    hints: Sequence[Hint] = ()
    # Stored entries that are probed as they are, before any mutant.
    untried: Sequence[Program] = ()


@dataclass(frozen=True, eq=False)
class Probed:
    program: Program
    label: Label
    # The argument classes of its first call, and the slots of their pairs.
    classes: list[int]
    pairs: Array
    signal: Signal
    executions: int
    raised: bool
    # What the probe noticed, if anything.
    anomaly: str
    # Whether it is one of the sweep's few that give every option.
    covers_options: bool = False


def probe_of(trial: Trial, guide: str, backends: Sequence[str]) -> tuple[Script, str] | None:
    """Return what to probe, and where. A model on JAX would cost as much as its check."""
    if not trial.program.model_steps:
        return trial.script, guide
    script, chosen = trial.whole_script, able(trial.program, backends)
    is_cheap = chosen and by_cost(chosen)[0].cost <= tuning.MOST_COST_TO_PROBE_MODELS
    return (script, by_cost(chosen)[0]) if is_cheap and not isinstance(script, JitScript) else None


def _small(entries: Sequence[Program], catalog: Catalog) -> list[Program]:
    """A recorded entry has real sizes, at which each of its mutants would take seconds."""

    def small(entry: Program) -> Program | None:
        forms = itertools.chain([entry], (shrunk(entry, unit) for unit in (8, 4, 2)))
        return next(filter(is_small, forms), None)

    return usable(filter(None, map(small, entries)), catalog)


def _programs(mutator: Mutator, visit: Visit, material: Material) -> Iterator[Program | None]:
    count, focus = visit.probes, material.focus
    aimed = mutator.hinted(focus, material.hints) if focus else ()
    yield from _small(material.untried, mutator.editor.registry.catalog)
    yield from mutator.flawed() if visit.is_a_sweep else ()
    yield from (first := list(itertools.islice(aimed, count * 3 // 4)))
    for _ in range(count - len(first)):
        yield mutator.next_mutant(focus) if focus else mutator.next_program()


def probe(judge: Judge, visit: Visit, material: Material) -> list[Probed]:
    registry, seen = judge.registry, material.seen
    runner = Runner(judge.workers)
    target, catalog = registry[visit.target], registry.catalog

    def trial(program: Program) -> Trial:
        return Trial(runner, program, [quickest(visit.backends)])

    def results_of(program: Program) -> Results:
        return next((trial(valid).results for valid in usable([program], catalog)), {})

    def novelty(call: Call) -> float:
        slots = pairs(classes(call), target.label(call))
        return seen.count_new_pairs(target.name, slots) / len(slots) if seen else 0

    parents, donors = _small(material.parents, catalog), _small(material.donors, catalog)
    editor = Editor(registry, random.Random(material.seed), results_of, material.neighbours, donors)
    mutator = Mutator(
        target, editor, visit.mix, parents, novelty, tuning.DRAWS_PER_PROBE if seen else 1
    )
    found, probed = [], visit.guide if visit.probes_the_guide else quickest(visit.backends)
    covering = list(mutator.with_each_option()) if visit.is_a_sweep else []
    if visit.is_a_sweep and visit.is_exhaustive:
        covering += mutator.flawed(with_each_odd_value)
    for program in filter(None, itertools.chain(_programs(mutator, visit, material), covering)):
        each, outcome, signal = trial(program), Outcome({"y": []}), Signal()
        label, call = each.declared_label, resolved(program, program.calls[0], {}, catalog)
        if target.api.needs_a_model:
            call = next((x for x in each.model_calls.values() if x.target == target.name), call)
        started = meter.executions()
        is_to_be_checked = target.api.needs_a_model and visit.checks >= visit.probes
        if run := not is_to_be_checked and probe_of(each, probed, visit.backends):
            outcome = judge.workers.probe(*run)
            # In a longer program, hit counts mostly tell its length.
            signal = Signal.of({Way(run[1]): [features_of(outcome, each.is_one_call)]})
        numbers, cost = classes(call, program), meter.executions() - started
        slots, odd = pairs(numbers, label), anomaly(outcome, label)
        label = Label("valid") if label == DECLARED_STEPS else label
        raised, covers = bool(outcome.error), any(program is each for each in covering)
        found.append(Probed(program, label, numbers, slots, signal, cost, raised, odd, covers))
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
    # Whether it is made from a program that has been checked, for one oracle alone.
    is_a_follow_up: bool = False
    # It is also checked with each of these fills in its tensors, which JAX need not compile anew.
    fills: Sequence[str] = ()
    # And with each of these dtypes, on the backends that need to compile nothing.
    dtypes: Sequence[str] = ()


@dataclass(frozen=True)
class Checked:
    check: Check
    failures: list[Failure] = field(default_factory=list)
    signal: Signal = field(default_factory=Signal)
    # (rule, target, backend) for each intended difference.
    expected: list[tuple[str, str, str]] = field(default_factory=list)
    # (target, backend, verdict), for a valid call.
    conformance: list[tuple[str, str, str]] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    observations: set[Any] = field(default_factory=set)
    # (oracle, reason) for each that could not tell.
    skipped: set[tuple[str, str]] = field(default_factory=set)
    follow_ups: list[Check] = field(default_factory=list)


def _follow_ups(job: Check, trial: Trial, rng: random.Random) -> Iterator[Check]:
    is_declared = trial.label.validity == "valid" and not trial.target.is_guessed
    if is_declared and trial.is_one_call and trial.is_one_object and not job.is_a_follow_up:
        for oracles in (each for each in FOLLOW_UPS if each[0] in job.oracles):
            program = FOLLOW_UPS[oracles](trial.target, trial.call, rng)
            if program and program != trial.program:
                yield replace(
                    job, program=program, oracles=oracles, is_a_follow_up=True, fills=(), dtypes=()
                )


def check(judge: Judge, job: Check) -> Checked:
    return check_all(judge, [job])[0]


def _with_other_data(judge: Judge, job: Check) -> Iterator[tuple[Check, Trial | None]]:
    """Yield the job, and then one for each of its fills that leaves the program as valid."""
    yield job, (first := judge.trial(job.program, job.backends))
    rng = random.Random(job.seed)
    for program in filter(None, (refilled(job.program, fill, rng) for fill in job.fills)):
        trial = judge.trial(program, job.backends)
        if first and trial and trial.declared_label == first.declared_label:
            yield replace(job, program=program, oracles=ORACLES_OF_DATA), trial


def _with_other_dtypes(judge: Judge, job: Check) -> Iterator[tuple[Check, Trial | None]]:
    backends = enough_to_vote(job.backends, [])
    for program in filter(None, (retyped(job.program, dtype) for dtype in job.dtypes)):
        if (trial := judge.trial(program, backends)) and trial.declared_label.validity == "valid":
            yield replace(job, program=program, backends=backends, oracles=ORACLES_OF_DTYPES), trial


def check_all(judge: Judge, jobs: Sequence[Check]) -> list[Checked]:
    """Each backend gets their plain scripts in one message."""
    if any(len(job.backends) == len(judge.workers.backends) for job in jobs):
        judge.workers.warm_up()
    started = time.monotonic()
    families = [list(_with_other_data(judge, job)) for job in jobs]
    families += [[each] for job in jobs for each in _with_other_dtypes(judge, job)]
    trials = [trial for family in families for _, trial in family if trial]
    run_together(trials)
    for trial in trials:
        trial.log.seconds["errors"] += (time.monotonic() - started) / len(trials)
    found = []
    for family in families:
        for job, each in family:
            found.append(_checked(judge, job, each) if each else Checked(job))
            if found[-1].failures:
                break  # With other data it would mostly fail alike.
    return found


def _checked(judge: Judge, job: Check, trial: Trial) -> Checked:
    rng = None if job.seed is None else random.Random(job.seed)
    failures, name = judge.failures(trial, job.oracles, rng=rng), trial.api.name
    is_telling = trial.label.validity == "valid" and trial.program.is_one_api
    is_telling &= not job.is_a_follow_up
    return Checked(
        job,
        failures,
        _signal(trial),
        [(rule, name, backend) for rule, backend in trial.log.excused],
        [(name, b, _conformance(trial, b, failures)) for b in trial.backends if is_telling],
        dict(trial.log.seconds),
        judge.observations(trial),
        trial.log.skipped,
        list(_follow_ups(job, trial, rng)) if rng and not failures else [],
    )


def _signal(trial: Trial) -> Signal:
    """Hit counts are left out: in an oracle's script they mostly tell how often it calls."""
    shown = defaultdict(list)
    for (script, backend), oracle in trial.runner.runs.items():
        outcome = trial.runner.outcomes[script, backend]
        shown[Way(backend, oracle or "errors")].append(features_of(outcome, with_counts=False))
    return Signal.of(shown)


def _conformance(trial: Trial, backend: str, failures: list[Failure]) -> str:
    lacks = any((rule, backend) in trial.log.excused for rule in rules_of_lacks())
    if lacks and trial.plain(backend).error:
        return stats.LACKING
    # What fails on every backend is Keras's fault, not this backend's.
    partial = (f for f in failures if len(f.backends) < len(trial.backends))
    own = [failure.kind for failure in partial if backend in failure.backends]
    return stats.ERROR if "backend-error" in own else stats.WRONG if own else stats.PASS
