"""The job that minimizes: from one failure to a report, with the parts of it that matter."""

import importlib.metadata
import math
import platform
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.passes import alternatives
from kerasfuzz.fuzz.engine.reproducer import Reproducer, is_same, when_repaired
from kerasfuzz.fuzz.engine.spectra import spectra_of
from kerasfuzz.fuzz.executor.meter import Allowance
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.minimizer.explain import Explanation, explain
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.report import Report


@dataclass(frozen=True)
class Investigated:
    failure: Failure
    report: Report
    is_fixed_point: bool = True


def environment(workers: Workers, backends: Sequence[str]) -> dict[str, str]:
    versions = {
        n: v for backend in backends for n, v in workers.handshake(backend).versions.items()
    }
    system = f"{platform.system()} {platform.machine()}"
    return versions | {"platform": system, "kerasfuzz": importlib.metadata.version("kerasfuzz")}


def _on_every_backend(judge: Judge, failure: Failure) -> Failure:
    """A search may have seen it on only some, and with more votes the blame can move."""
    backends = judge.workers.backends
    trial = not set(backends) <= set(failure.results) and judge.trial(failure.program, backends)
    found = judge.failures(trial, [failure.oracle], blames=False) if trial else []
    alike = (f for f in found if any(is_same(f, failure, [each]) for each in failure.backends))
    return next(alike, failure)


def investigate(
    judge: Judge,
    failure: Failure,
    executions: float = tuning.MINIMIZING_EXECUTIONS,
    seconds: float = math.inf,
    explains: bool = True,
) -> Investigated:
    if failure.program.model_steps:
        executions, seconds = (x * tuning.MODEL_BUDGET_FACTOR for x in (executions, seconds))
    original, allowance, backends = failure, Allowance(executions, seconds), judge.workers.backends
    is_voted = failure.witnesses and failure.label.validity != "invalid"
    reproducer = Reproducer(judge, _on_every_backend(judge, failure) if is_voted else failure)
    minimum = reproducer.minimize(allowance)
    smallest = reproducer.find(minimum.program, backends)
    if not smallest or reproducer.has_strayed(smallest):
        reproducer = Reproducer(judge, failure := _on_every_backend(judge, reproducer.failure))
        minimum = reproducer.minimize(Allowance(executions, seconds / 2), everywhere=backends)
        smallest = reproducer.find(minimum.program, backends)
    if smallest and smallest.program != minimum.program:  # One part of it fails by itself.
        reproducer = Reproducer(judge, failure := smallest)
        minimum = reproducer.minimize(Allowance(executions, seconds / 2))
        smallest = reproducer.find(minimum.program, backends)
    explanation = Explanation()
    if smallest and explains:
        explanation = _explain(reproducer, smallest.program, seconds)
    alike = (reproducer.any_trial(each) for each in (*minimum.satisfying, *explanation.failing))
    final = smallest or failure
    traits = [each.traits for each in alike if smallest and each and each.api.name == final.target]
    is_fixed_point = bool(smallest) and minimum.is_fixed_point
    notes = explanation.notes
    notes += [] if is_fixed_point else ["Minimizing was cut short, so a smaller case may exist."]
    spectra = spectra_of(reproducer, final) if explains else None
    final = judge.reviewed(
        replace(final, causes=tuple(dict.fromkeys(final.causes + original.causes)))
    )
    versions = environment(judge.side(final), backends)
    trigger = final.traits.intersection(*traits)
    report = report_of(final, original.program, trigger, notes, versions, spectra)
    report.unexplained = None if explains else True
    return Investigated(final, report, is_fixed_point)


def investigate_cause(judge: Judge, failure: Failure, seconds: float) -> Investigated:
    """Investigate a generated program, whose validity matters only if the failure needs it."""
    failure = when_repaired(judge, failure) or failure
    # A mode's own findings are few, and all are read.
    explains = not failure.is_minor or bool(failure.category)
    return investigate(judge, failure, seconds=seconds, explains=explains)


def _explain(reproducer: Reproducer, program: Program, seconds: float) -> Explanation:
    allowance = Allowance(tuning.EXPLAINING_EXECUTIONS, seconds / 4)
    is_invalid = reproducer.failure.label.validity == "invalid"

    def fails(variant: Program) -> bool | None:
        if not allowance.is_left():
            return None
        if trial := reproducer.trial(variant):
            # A variant that fails in another way says nothing about this failure.
            passes = is_invalid or trial.answering == trial.backends
            return True if reproducer.shown_by(trial) else False if passes else None
        # What makes an invalid program valid, and pass, is telling too.
        trial = reproducer.any_trial(variant, reproducer.faulty) if is_invalid else None
        if not (trial and trial.label.validity == "valid" and trial.answering):
            return None
        reproducer.tried.append((trial, False))
        return False

    trial = reproducer.any_trial(program)
    assert trial
    return explain(program, fails, lambda at: alternatives(trial.registry, program, at))
