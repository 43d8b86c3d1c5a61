"""Runs a minimized failure's repro.py apart from the workers, and measures how it repeats."""

from dataclasses import dataclass, replace

from corpus.failure import Failure
from fuzz.engine.investigation import Investigated
from fuzz.engine.predicate import Search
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
    """`repro` is None if the failure comes from a worker's short cuts, and not from Keras."""

    report: Report
    repro: str | None


def write_repro(workers: Workers, failure: Failure) -> str:
    used = {step.code.removeprefix("import ") for step in failure.repro.script.statements}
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


def _repeats(workers: Workers, failure: Failure) -> bool:
    search = Search(workers, failure)
    search.widen_if_need_be()
    return bool(search.find(failure.case))


def confirm(workers: Workers, investigated: Investigated) -> Confirmed:
    failure, report = investigated.failure, investigated.report
    repro = write_repro(workers, failure)
    in_new_interpreter = shows_symptom(failure, *workers.run_file(repro, failure.repro.backend))
    if failure.kind == "hang":  # What ends within the repro's longer wait is only slow.
        return Confirmed(report, repro if in_new_interpreter else None)
    in_workers = [_repeats(workers, failure) for _ in range(2)]
    if in_new_interpreter and all(in_workers):
        return Confirmed(report, repro)
    search = Search(workers, replace(failure, backends=(failure.repro.backend,)))
    seen = [
        in_new_interpreter,
        *(bool(search.find(failure.case, clean=True)) for _ in range(_REPEATS)),
    ]
    if all(in_workers) and len(set(seen[1:])) == 1:  # Not chance, then.
        return Confirmed(report, None)
    seen += [True, *in_workers]  # The first is the run that found it.
    rate = round(sum(seen) / len(seen), 2)
    return Confirmed(report.model_copy(update={"status": "flaky", "rate": rate}), repro)
