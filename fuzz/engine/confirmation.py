"""The job that confirms: it runs repro.py apart from the workers, and sees how it repeats."""

from dataclasses import dataclass, replace

from corpus.failure import Failure
from fuzz.engine.investigation import Investigated
from fuzz.engine.judge import Judge
from fuzz.engine.reproducer import Reproducer
from fuzz.executor.backends import Backend
from fuzz.executor.user_code import UserModule
from fuzz.executor.workers import Workers
from triage.report import Report
from triage.repro import repro_text

# A repro waits this many times as long as a worker, since slow is not hung.
_REPRO_PATIENCE = 4
# Runs that measure how often a failure repeats.
_REPEATS = 4


@dataclass(frozen=True)
class Confirmed:
    failure: Failure
    report: Report
    # False if the failure comes from a worker's short cuts, and not from Keras.
    is_real: bool


def write_repro(workers: Workers, failure: Failure) -> str:
    used = {each.code.removeprefix("import ") for each in failure.repro.script.statements}
    folders = {
        str(m.folder) for m in map(UserModule.parse, workers.setup.imports) if m.name in used
    }
    selection = Backend.parse(failure.repro.backend).environment
    return repro_text(failure, selection, sorted(folders), workers.patience * _REPRO_PATIENCE)


def shows_symptom(failure: Failure, status: int, last_words: str) -> bool:
    """Any exception makes a script exit 1, so it must also be the right one."""
    if failure.kind in ("crash", "hang"):
        return status == 1
    result = failure.results[failure.repro.backend]
    raised = "AssertionError" if isinstance(result, str) else result.type
    return status == 1 and raised in last_words


def confirm(judge: Judge, investigated: Investigated) -> Confirmed:
    failure, report = investigated.failure, investigated.report
    workers, backend = judge.side(failure), failure.repro.backend
    in_new_interpreter = shows_symptom(
        failure, *workers.run_file(write_repro(workers, failure), backend)
    )
    if failure.kind == "hang":  # What ends within the repro's longer wait is only slow.
        return Confirmed(failure, report, in_new_interpreter)
    in_workers = [bool(Reproducer(judge, failure).find(failure.program)) for _ in range(2)]
    if in_new_interpreter and all(in_workers):
        return Confirmed(failure, report, True)
    reproducer = Reproducer(judge, replace(failure, backends=(backend,)))
    trials = (
        judge.trial(failure.program, reproducer.backends, clean=[backend]) for _ in range(_REPEATS)
    )
    when_clean = [bool(reproducer.shown_by(trial)) for trial in trials]
    if all(in_workers) and len(set(when_clean)) == 1:  # Not chance, then.
        return Confirmed(failure, report, False)
    seen = [
        True,
        in_new_interpreter,
        *in_workers,
        *when_clean,
    ]  # The first is the run that found it.
    flaky = {"status": "flaky", "rate": round(sum(seen) / len(seen), 2)}
    return Confirmed(failure, report.model_copy(update=flaky), True)
