"""The job that confirms: it runs repro.py apart from the workers, and sees how it repeats."""

import re
from dataclasses import dataclass, replace

from kerasfuzz.corpus.backends import BUILT_IN, Backend
from kerasfuzz.corpus.failure import OWN_STAGE, Error, Failure, Repro, Symptom
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.engine.investigation import Investigated
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.reproducer import Reproducer, repairs_of
from kerasfuzz.fuzz.executor.user_code import UserModule
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.errors import is_refusal
from kerasfuzz.fuzz.oracles.expected import excuse
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.report import Report
from kerasfuzz.triage.repro import repro_text
from kerasfuzz.triage.signatures import fingerprint

# A repro waits this many times as long as a worker, since slow is not hung.
_REPRO_TIMEOUTS = 4
# Runs that measure how often a failure repeats.
_REPEATS = 4
_FREE_OF_WEIGHTS = (Symptom.SHAPE, Symptom.DTYPE, Symptom.STRUCTURE, Symptom.ACCEPTED)
# A script that imports a backend runs on no other. Its oracle has run a like one on each.
_OF_ONE_BACKEND = re.compile(f"^import ({'|'.join(BUILT_IN)}|subprocess)", re.MULTILINE)
# As faulthandler prints it when time is up. An exception's traceback has a comma before `in`.
_DUMPED_FRAME = re.compile(r'", line \d+ in ')


@dataclass(frozen=True)
class Confirmed:
    failure: Failure
    report: Report
    # False if it comes from a worker's short cuts, or if its script does not bear it out.
    is_real: bool
    inner: "Confirmed | None" = None


def write_repro(workers: Workers, failure: Failure) -> str:
    used = re.findall(r"^import (\w+)", failure.repro.script.text, re.MULTILINE)
    modules = map(UserModule.parse, workers.setup.imports)
    folders = {str(each.folder) for each in modules if each.package in used and each.is_local}
    backend = Backend(failure.repro.backend)
    timeout = workers.timeout_of(failure.repro.script) * _REPRO_TIMEOUTS
    return repro_text(
        failure, backend.pinned_environment, sorted(folders), timeout, backend.device_check
    )


def shows_symptom(failure: Failure, status: int, final_output: str) -> bool:
    """Any exception makes a script exit 1, so it must also be the right one."""
    if failure.is_death:
        return status == 1 and (failure.kind != "hang" or bool(_DUMPED_FRAME.search(final_output)))
    return status == 1 and _raised_by_repro(failure) in final_output


def _raised_by_repro(failure: Failure) -> str:
    result = failure.results[failure.repro.backend]
    return "AssertionError" if isinstance(result, str) else result.type


def _refuses_the_flaw(judge: Judge, failure: Failure, backend: str) -> bool:
    """An error is a refusal of what is invalid only if the backend answers once that is mended."""
    if not failure.program.is_one_api:
        return True
    mended = list(repairs_of(judge, failure))
    trials = (judge.trial(each, [backend]) for each in mended)
    return not mended or any(trial and trial.answering for trial in trials)


def _without_unrelated_errors(judge: Judge, failure: Failure) -> Failure | None:
    results = {
        backend: result
        for backend, result in failure.results.items()
        if isinstance(result, str)
        or (is_refusal(result) and _refuses_the_flaw(judge, failure, backend))
    }
    refusing = [backend for backend, result in results.items() if isinstance(result, Error)]
    return replace(failure, results=results, witnesses=(refusing[0],)) if refusing else None


def _with_its_assertion(repro: Repro) -> Script:
    return Script((*repro.script.statements, Statement(OWN_STAGE, repro.assertion)), (), False)


def _lean(workers: Workers, failure: Failure) -> Failure:
    """Leave out the lines that the symptom does not need. Numbers always depend on the weights."""

    def raised(repro: Repro) -> object:
        error = workers.run(_with_its_assertion(repro), repro.backend).error
        return error and (error.stage, fingerprint(error))

    own = failure.repro
    if failure.is_death or not (failure.errors or failure.symptom in _FREE_OF_WEIGHTS):
        return failure
    for stages in (("symbolic", "weights"), ("weights",)):
        lean = replace(own, script=own.script.without(*stages))
        is_whole = "symbolic" not in stages or "symbolic" not in _with_its_assertion(lean).text
        if lean != own and is_whole and (error := raised(lean)) and error == raised(own):
            return replace(failure, repro=lean)
    return failure


def _on_each_side(workers: Workers, failure: Failure) -> Failure | None:
    """Run the repro's lines on the other backends, and correct what is said of them."""
    repro, backends, results = failure.repro, list(failure.backends), dict(failure.results)
    if failure.kind == "crash" or _OF_ONE_BACKEND.search(repro.script.text):
        return failure
    script = _with_its_assertion(repro)
    # Under a mode's own heading, such as "fixed", nothing is said of a backend that is not listed.
    right = [b for b in results if isinstance(results[b], str) and not failure.category]
    for backend in (b for b in dict.fromkeys([*backends, *right]) if b != repro.backend):
        error = workers.run(script, backend).error
        if not error or (error.deliberate and repro.allows_refusal):
            if backend in backends and not failure.is_undecided:
                backends.remove(backend)
                results[backend] = "The script passes."
        elif backend not in backends:
            is_alike = error.type == _raised_by_repro(failure)
            result = "The script's assertion fails." if is_alike and repro.assertion else error
            there = replace(failure, backends=(backend,), results={backend: result})
            if (there.errors or not failure.errors) and excuse(there, workers.registry):
                continue
            if is_alike and failure.witnesses:
                return None  # What is expected was taken from the backends that were called right.
            backends += [backend] if is_alike else []
            results[backend] = result
    return replace(failure, backends=tuple(backends), results=results)


def _corrected(judge: Judge, failure: Failure, report: Report) -> Confirmed:
    final = _on_each_side(judge.side(failure), failure)
    if (
        final
        and (final.kind, final.oracle) == ("accepted-invalid", "errors")
        and not final.category
    ):
        final = _without_unrelated_errors(judge, final)
    is_late = final and final.oracle == "late_refusal"
    if not final or (is_late and not _refuses_the_flaw(judge, final, final.repro.backend)):
        return Confirmed(failure, report, False)
    anew = report_of(final, final.program, report.trigger, (), report.environment)
    keys = ("id", "title", "backends", "results", "witnesses", "signatures")
    changes = {key: getattr(anew, key) for key in keys if final != failure}
    return Confirmed(final, report.model_copy(update=changes), True)


def confirm(judge: Judge, investigated: Investigated) -> Confirmed:
    done = _confirmed(judge, investigated.failure, investigated.report)
    if not (investigated.inner and done.is_real):
        return done
    if (inner := confirm(judge, investigated.inner)).is_real:
        return replace(done, inner=inner)
    alone = {"through": None, "notes": done.report.notes[1:], "suspects": [], "site": None}
    return replace(done, report=done.report.model_copy(update=alone))


def _confirmed(judge: Judge, failure: Failure, report: Report) -> Confirmed:
    workers, backend = judge.side(failure), failure.repro.backend
    failure = _lean(workers, failure)
    in_new_interpreter = shows_symptom(
        failure, *workers.run_file(write_repro(workers, failure), backend)
    )
    if failure.kind == "hang":  # What ends within the repro's longer wait is only slow.
        return Confirmed(failure, report, in_new_interpreter)
    in_workers = [bool(Reproducer(judge, failure).find(failure.program)) for _ in range(2)]
    if in_new_interpreter and all(in_workers):
        return _corrected(judge, failure, report)
    reproducer = Reproducer(judge, replace(failure, backends=(backend,)))
    trials = (
        judge.trial(failure.program, reproducer.backends, clean=[backend]) for _ in range(_REPEATS)
    )
    when_clean = [bool(reproducer.shown_by(trial)) for trial in trials]
    if all(in_workers) and len(set(when_clean)) == 1:  # Not chance, then.
        return Confirmed(failure, report, False)
    # The first is the run that found it.
    seen = [True, in_new_interpreter, *in_workers, *when_clean]
    flaky = {"status": "flaky", "rate": round(sum(seen) / len(seen), 2)}
    return Confirmed(failure, report.model_copy(update=flaky), True)
