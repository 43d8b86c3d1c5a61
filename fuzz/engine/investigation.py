"""The job that minimizes: from one failure to a report, with the parts of it that matter."""

import importlib.metadata
import math
import platform
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.inner_calls import inner_failure
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.passes import alternatives
from kerasfuzz.fuzz.engine.reproducer import Reproducer, is_same, when_repaired
from kerasfuzz.fuzz.engine.siblings import failing_alike
from kerasfuzz.fuzz.engine.spectra import spectra_of
from kerasfuzz.fuzz.engine.triggers import hidden_behind, idle_arguments, trigger_of
from kerasfuzz.fuzz.executor.meter import Allowance
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.minimizer.explain import explain
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.report import Report

_CUT_SHORT = "Minimizing was cut short, so a smaller case may exist."


@dataclass(frozen=True)
class Investigated:
    failure: Failure
    report: Report
    is_fixed_point: bool = True
    # The op that it calls, and that fails alone as its cause.
    inner: "Investigated | None" = None
    # How the program that it came from fails once its trigger is taken away.
    hidden: Sequence[Failure] = ()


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


def _minimized(
    judge: Judge, failure: Failure, executions: float, seconds: float
) -> tuple[Reproducer, Failure | None, bool]:
    """Return what has tried its variants, the smallest failure, and whether none is smaller."""
    allowance, backends = Allowance(executions, seconds), judge.workers.backends
    is_voted = failure.witnesses and failure.label.validity != "invalid"
    reproducer = Reproducer(judge, _on_every_backend(judge, failure) if is_voted else failure)
    minimum = reproducer.minimize(allowance)
    smallest = reproducer.find(minimum.program, backends)
    if not smallest or reproducer.has_strayed(smallest):
        reproducer = Reproducer(judge, _on_every_backend(judge, reproducer.failure))
        minimum = reproducer.minimize(Allowance(executions, seconds / 2), everywhere=backends)
        smallest = reproducer.find(minimum.program, backends)
    if smallest and smallest.program != minimum.program:  # One part of it fails by itself.
        reproducer = Reproducer(judge, smallest)
        minimum = reproducer.minimize(Allowance(executions, seconds / 2))
        smallest = reproducer.find(minimum.program, backends)
    return reproducer, smallest, bool(smallest) and minimum.is_fixed_point


def _through(report: Report, inner: Report) -> Report:
    note = f"It calls `{inner.target}`, which fails alone on what it is given here."
    place = {"site": inner.site, "suspects": inner.suspects}
    return report.model_copy(
        update={"through": inner.target, "notes": [note, *report.notes], **place}
    )


def investigate(
    judge: Judge,
    failure: Failure,
    executions: float = tuning.MINIMIZING_EXECUTIONS,
    seconds: float = math.inf,
    explains: bool = True,
    goes_down: bool = True,
) -> Investigated:
    factor = tuning.MODEL_BUDGET_FACTOR if failure.program.model_steps else 1
    reproducer, smallest, is_fixed_point = _minimized(
        judge, failure, executions * factor, seconds * factor
    )
    final = smallest or reproducer.failure
    # Each further try at what kills its worker would cost seconds.
    goes_on = bool(smallest) and final.label.validity == "valid" and not final.is_death
    # The modes with causes of their own ask whether the user's code, or a patch, is at fault.
    is_of_keras = goes_on and not (final.category or final.program.model_steps)
    below = inner_failure(reproducer, final) if is_of_keras and goes_down else None
    inner = investigate(judge, below, executions, seconds, goes_down=False) if below else None
    notes = _explain(reproducer, final.program, seconds * factor) if smallest and explains else []
    notes += [] if is_fixed_point else [_CUT_SHORT]
    trigger = trigger_of(reproducer, final)
    may_go_up = is_of_keras and explains and final.program.is_one_api and not inner
    siblings = failing_alike(reproducer, final, trigger) if may_go_up else []
    # Nothing raises in a symbolic call that is wrong, so only watching it shows whose code it is.
    is_watched = (
        explains or final.kind == "static-dtype" or final.oracle == "late_refusal"
    ) and not inner
    spectra = spectra_of(reproducer, final, siblings) if is_watched else None
    causes, idle = dict.fromkeys(final.causes + failure.causes), idle_arguments(reproducer, final)
    final = judge.reviewed(replace(final, causes=tuple(causes), idle_arguments=idle))
    versions = environment(judge.side(final), judge.workers.backends)
    report = report_of(final, failure.program, trigger, notes, versions, spectra)
    report.unexplained = None if explains else True
    hidden = hidden_behind(reproducer, failure, trigger) if goes_on else []
    report = _through(report, inner.report) if inner else report
    return Investigated(final, report, is_fixed_point, inner, hidden)


def _is_only_slow(judge: Judge, failure: Failure) -> bool:
    """Minimizing would wait for each try, and then its repro would end in time all the same."""
    workers, repro = judge.side(failure), failure.repro
    eager = replace(repro.script, traceable=False)  # JAX would drop a traced call that is unused.
    error = workers.run(eager, repro.backend, timeout=workers.timeout).error
    return not (error and error.is_death)


def investigate_cause(judge: Judge, failure: Failure, seconds: float) -> Investigated:
    """Investigate a generated program, whose validity matters only if the failure needs it."""
    if failure.kind == "hang" and _is_only_slow(judge, failure):
        versions = environment(judge.side(failure), judge.workers.backends)
        report = report_of(failure, failure.program, (), [_CUT_SHORT], versions)
        return Investigated(failure, report, is_fixed_point=False)
    failure = when_repaired(judge, failure) or failure
    # A mode's own findings are few, and all are read.
    explains = not failure.is_minor or bool(failure.category)
    return investigate(judge, failure, seconds=seconds, explains=explains)


def _explain(reproducer: Reproducer, program: Program, seconds: float) -> list[str]:
    allowance = Allowance(tuning.EXPLAINING_EXECUTIONS, seconds / 4)
    is_invalid = reproducer.failure.label.validity == "invalid"

    def fails(variant: Program) -> bool | None:
        if not allowance.is_left():
            return None
        if trial := reproducer.trial(variant):
            # A variant that fails in another way says nothing about this failure.
            passes = is_invalid or trial.answering == trial.backends
            return True if reproducer.shown_by(trial) else False if passes else None
        # What makes a program valid, and pass, is telling too.
        trial = reproducer.any_trial(variant, reproducer.faulty if is_invalid else ())
        if not (trial and trial.label.validity == "valid" and trial.answering):
            return None
        if not is_invalid and reproducer.judge.failures(trial, [reproducer.failure.oracle]):
            return None
        reproducer.tried.append((trial, False))
        return False

    trial = reproducer.any_trial(program)
    assert trial
    return explain(program, fails, lambda at: alternatives(trial.registry, program, at))
