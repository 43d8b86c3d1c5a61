"""Finds the case in a Python script: runs it, and tries its calls again through the oracles."""

import math
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus.api import Site
from corpus.errors import InputError
from corpus.failure import Error, Failure
from corpus.formats import canonical
from corpus.program import Program
from corpus.validation import usable
from fuzz.engine.passes import repairs
from fuzz.executor import tape
from fuzz.executor.backends import Backend, checked, installed_built_ins
from fuzz.executor.meter import Allowance
from fuzz.executor.tape import Ending, Entry
from fuzz.executor.workers import Workers
from fuzz.oracles.check import check
from fuzz.oracles.table import CHEAP_ORACLES
from fuzz.oracles.trial import Trial
from fuzz.recording.cases import CaseMaker
from fuzz.recording.running import Recording, run_python
from minimizer.minimize import minimize
from triage.signatures import fingerprint, place

_PLAIN_SECONDS, _REPAIRS = 30, 6
_OF_ERRORS = ("errors", "model_errors", "training")
_OF_MODELS = (*_OF_ERRORS, "logged_loss", "callback_promises", "model_values")


class OwnFault(InputError):
    """The script fails, and not for a fault of Keras's that a case can show."""


@dataclass(frozen=True)
class Found:
    failure: Failure
    line: Site


def _run(workers: Workers, path: Path) -> Recording:
    """It runs on the backend that it would choose, unless the command names some."""
    is_chosen = workers.backends != installed_built_ins()
    variables = Backend.parse(workers.backends[0]).environment if is_chosen else {}
    # Left alone, TensorFlow picks its kernels, and so its bugs, otherwise than the workers do.
    kernels = Backend("tensorflow").environment.items()
    variables = {n: x for n, x in kernels if n != "KERAS_BACKEND"} | variables
    silent: dict[str, Any] = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    variables |= {tape.MAY_INTRUDE: "1", "MPLBACKEND": "agg"}
    recording = run_python([str(path.absolute())], variables, workers.setup.keras, **silent)
    running = {Backend.parse(each).name for each in workers.backends}
    workers.backends += checked({entry.backend for entry in recording.entries} - running)
    return recording


def _forms(workers: Workers, entry: Entry) -> Iterator[Program]:
    if entry.program:
        yield from CaseMaker(workers.registry, workers.registry.catalog).forms(entry.program)


def _is_like(error: Error, original: Error | None) -> bool:
    if not original:
        return error.is_death
    is_alike = place(error) == place(original) or fingerprint(error) == fingerprint(original)
    return error.type == original.type and is_alike


def _backend_of(workers: Workers, entry: Entry) -> str:
    return next(each for each in workers.backends if Backend.parse(each).name == entry.backend)


def _repeating(workers: Workers, entry: Entry, error: Error | None) -> Trial | None:
    """Return the smallest form of a call that fails as the script did. No error is a crash."""
    failing = []
    for trial in (Trial(workers, form, workers.backends) for form in _forms(workers, entry)):
        if raised := trial.first_error(_backend_of(workers, entry)):
            if _is_like(raised, error):
                return trial
            failing.append(trial)
    # Keras builds a layer along another path than it calls it, where one fault has other words.
    return next((x for x in failing if x.program.is_one_api and x.label.validity == "valid"), None)


def _plainest(trial: Trial, own_backend: str) -> Trial:
    """No declaration vouches for all of a real model, but one may for what its failure needs."""
    original, allowance = trial.first_error(own_backend), Allowance(math.inf, _PLAIN_SECONDS)

    def raises(each: Trial, backend: str) -> bool:
        error = each.first_error(backend)
        return bool(error and _is_like(error, original))

    backend = next(each for each in (trial.backends[0], own_backend) if raises(trial, each))

    def fails(program: Program) -> bool:
        variants = (trial.variant(each, [backend]) for each in usable([program], trial.catalog))
        return any(x.declared_label.validity != "invalid" and raises(x, backend) for x in variants)

    results_of = trial.variant(trial.program, [backend]).results_of
    return trial.variant(minimize(trial.program, fails, (), allowance.is_left, results_of).program)


def _repaired(trial: Trial, backend: str) -> Trial:
    """What no document allows in a call may have nothing to do with its failure."""
    original = trial.first_error(backend)
    for other in map(trial.variant, repairs(trial.workers.registry, trial.program, _REPAIRS)):
        error = other.first_error(backend) if other.label.validity == "valid" else None
        if error and original and fingerprint(error) == fingerprint(original):
            return other
    return trial


def _own_fault(path: Path, ending: Ending, reason: str) -> OwnFault:
    line = ending.line
    file = path if Path(line.file) == path.absolute() or not line.file else line.file
    where = f"{file}, line {line.line}, `{line.code}`" if line.line else f"{file}"
    return OwnFault(f"{where}: {ending.error.headline} ({reason})")


def _why_no_finding(error: Error, trials: list[Trial], entries: list[Entry]) -> str:
    invalid = next((trial for trial in trials if trial.label.validity == "invalid"), None)
    if invalid:
        return f"the fault is in the script: for {invalid.api.short_name}, {invalid.label.in_words}"
    if rules := {rule for trial in trials for rule, _ in trial.excused}:
        return f"Keras does this by design: see {', '.join(sorted(rules))} in `kerasfuzz expected`"
    if error.deliberate:
        return "the fault is in the script: Keras refuses this on purpose"
    if trials:
        return "probably the script's fault: every backend fails, and no document allows the call"
    obstacles = dict.fromkeys(each for entry in entries for each in entry.obstacles)
    return "; ".join(["no case repeats this, so the fault may be the script's own", *obstacles])


def _cause_of_ending(workers: Workers, path: Path, recording: Recording) -> list[Found]:
    ending, trials = recording.ending, []
    entries = recording.last_raised if ending else recording.entries[:-4:-1]
    for entry in entries:
        if not (trial := _repeating(workers, entry, (ending and ending.error) or None)):
            continue
        if trial.program.model_steps and trial.declared_label.validity != "invalid":
            trial = _plainest(trial, _backend_of(workers, entry))
        elif trial.label.validity == "unknown":
            trial = _repaired(trial, _backend_of(workers, entry))
        trials.append(trial)
        if trial.label.validity == "invalid":
            continue
        failures = check(trial, _OF_ERRORS)
        if own := [x for x in failures if any(b.startswith(entry.backend) for b in x.backends)]:
            return [Found(own[0], entry.line)]
    if not ending:
        raise OwnFault(f"{path}: ended by signal {-recording.status}, and no case repeats that")
    raise _own_fault(path, ending, _why_no_finding(ending.error, trials[::-1], entries))


def _wrong_results(
    workers: Workers, entries: Iterable[Entry], oracles: Iterable[str]
) -> Iterator[Found]:
    seen = set()
    for entry in entries:
        for program in _forms(workers, entry):
            if canonical(program) in seen:
                break
            seen.add(canonical(program))
            trial = Trial(workers, program, workers.backends)
            if trial.label.validity == "valid":  # Shrinking may have made it invalid.
                yield from (Found(each, entry.line) for each in check(trial, list(oracles)))
                break


def _cause_of_wrong_results(workers: Workers, recording: Recording) -> list[Found]:
    entries = [x for x in recording.histories if x.is_the_users and x.program and not x.raised]
    models = [entry for entry in entries if entry.program and entry.program.model_steps]
    calls = [entry for entry in entries if entry not in models]
    found = list(_wrong_results(workers, calls, CHEAP_ORACLES))
    found = found or list(_wrong_results(workers, models, _OF_MODELS))
    own = {entry.backend for entry in entries}
    found.sort(key=lambda x: (own.isdisjoint(x.failure.backends), x.failure.rank))
    firsts = {(x.failure.kind, x.failure.target): x for x in reversed(found)}
    return [each for each in found if firsts[each.failure.kind, each.failure.target] is each]


def examine_script(workers: Workers, path: Path) -> list[Found]:
    """Return what Keras does wrong in it, the likeliest cause first, or raise `OwnFault`."""
    recording = _run(workers, path)
    ending = recording.ending
    if (recording.status < 0 and not ending) or (ending and ending.error.frames):
        return _cause_of_ending(workers, path, recording)
    # The script's own check may have caught a wrong result.
    is_a_check = not ending or ending.error.type == "AssertionError"
    if is_a_check and (found := _cause_of_wrong_results(workers, recording)):
        return found
    if ending:
        raise _own_fault(path, ending, "the fault is in the script, outside Keras")
    if recording.status:
        raise OwnFault(f"{path}: exits with status {recording.status}, and no Keras call fails")
    if not recording.entries:
        raise OwnFault(f"{path}: makes no Keras call")
    return []
