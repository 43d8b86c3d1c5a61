"""Before a finding counts as fixed: does anything that it stands for, or its like, still fail?"""

import contextlib
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from kerasfuzz.corpus.data import FILLS
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.formats import canonical, from_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.confirmation import Confirmed, confirm
from kerasfuzz.fuzz.engine.investigation import investigate
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.siblings import transplanted
from kerasfuzz.fuzz.executor.meter import Allowance
from kerasfuzz.fuzz.mutation.follow_ups import refilled
from kerasfuzz.fuzz.mutation.mutator import Mutator
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.table import EVERY_ORACLE, ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.grouping import covers, needed, needs_of
from kerasfuzz.triage.report import Report

# Drawing ends here even if no program is worth a run.
_MOST_DRAWS = 400
# More failures than this of one API and symptom are nearly always repeats.
_MOST_INVESTIGATED = 2


@dataclass
class Leftovers:
    # What the fix has missed.
    remnant: Confirmed | None = None
    # Failures of another cause, that no finding explains.
    new: list[Confirmed] = field(default_factory=list)


def _listed(judge: Judge, report: Report, own: Trial) -> Iterator[Program]:
    """Yield the case before it was minimized, and the same call of each API that is listed."""
    with contextlib.suppress(InputError):
        yield from_data(report.original)
    kept = [x.aspect for x in needed(report) if x.is_given and x.aspect in own.call.arguments]
    others = (judge.registry.targets.get(name) for name in report.targets if name != report.target)
    yield from filter(None, (transplanted(own.call, each, kept) for each in others if each))


def _nearby(judge: Judge, report: Report, own: Trial) -> Iterator[Program | None]:
    """Yield mutants of the case and of its mutants, and new calls of each API that is listed."""
    rng, parents = random.Random(0), [own.program]
    editor = Editor(judge.registry, rng, own.results_of)
    targets = list(filter(None, map(judge.registry.targets.get, report.targets))) or [own.target]
    fills = itertools.cycle(FILLS)
    for target in itertools.cycle(targets):
        mutant = Mutator(own.target, editor, tuning.MIX).next_mutant(rng.choice(parents))
        trial = mutant and judge.trial(mutant, own.backends)
        if mutant and trial and trial.is_one_object and needed(report) <= trial.traits:
            parents.append(mutant)
        fresh = Mutator(target, editor, tuning.MIX).next_program()
        yield from (mutant, fresh, fresh and refilled(fresh, next(fills), rng))


def _failures(judge: Judge, report: Report, own: Trial) -> Iterator[Failure]:
    oracles = [report.oracle] if report.oracle in EVERY_ORACLE else list(ORACLES)
    backends = [each for each in own.backends if each in (*report.backends, *report.witnesses)]
    listed, seen = list(_listed(judge, report, own)), set[str]()
    allowance = Allowance(tuning.NEARBY_EXECUTIONS)
    drawn = itertools.islice(_nearby(judge, report, own), _MOST_DRAWS)
    for program in itertools.chain(
        listed, itertools.takewhile(lambda _: allowance.is_left(), drawn)
    ):
        trial = program and canonical(program) not in seen and judge.trial(program, backends)
        if not (program and trial):
            continue
        seen.add(canonical(program))
        is_alike = bool(program.model_steps) == bool(own.program.model_steps)
        if is_alike and trial.label.validity == report.validity:
            found = judge.failures(trial, oracles)
            yield from (x for x in found if x.kind == report.kind and x.target in report.targets)


def _is_a_remnant(report: Report, found: Report) -> bool:
    """Another bug of the same API has another symptom, or needs something else."""
    if report.validity == "invalid":
        return found.rule == report.rule or not set(found.signatures).isdisjoint(report.signatures)
    own = needs_of(found)
    alike = (needs_of(case) for case in report.cases if case.symptom == found.symptom)
    return any(not (needs and own and needs.isdisjoint(own)) for needs in alike)


def confirmed(judge: Judge, failure: Failure) -> Confirmed | None:
    done = confirm(judge, investigate(judge, failure, seconds=tuning.MINIMIZING_SECONDS))
    return done if done.is_real else None


def leftovers(judge: Judge, findings: Findings, report: Report, own: Trial) -> Leftovers:
    """`own` is the trial of the finding's case, which passes."""

    def is_anothers(failure: Failure) -> bool:
        known = findings.explaining(failure)
        return bool(known and known.id != report.id and not needed(report) <= failure.traits)

    left = Leftovers()
    tries: Counter[object] = Counter()
    for failure in itertools.filterfalse(is_anothers, _failures(judge, report, own)):
        tries[key := (failure.target, failure.symptom, needed(report) <= failure.traits)] += 1
        if tries[key] > _MOST_INVESTIGATED or not (done := confirmed(judge, failure)):
            continue
        others = (
            x for x in findings.near(done.report) if x.id != report.id and x.status != "fixed"
        )
        if any(covers(each, done.report) for each in others):
            continue
        if _is_a_remnant(report, done.report):
            return Leftovers(done, left.new)
        left.new.append(done)
    return left
