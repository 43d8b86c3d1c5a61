"""Tries a script's calls again as cases, which the oracles can judge and the minimizer shrink."""

import ast
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Error, Failure, Symptom
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.validation import usable
from kerasfuzz.fuzz.engine.passes import repairs
from kerasfuzz.fuzz.executor.meter import Allowance
from kerasfuzz.fuzz.executor.tape import Entry
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.scripts.bench import Side
from kerasfuzz.fuzz.modes.scripts.rules import Violation
from kerasfuzz.fuzz.modes.scripts.survey import Sighting
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.recording.cases import CaseMaker
from kerasfuzz.fuzz.recording.running import Recording
from kerasfuzz.fuzz.targets.model_labels import DECLARED_STEPS
from kerasfuzz.minimizer.minimize import minimize
from kerasfuzz.minimizer.source import slicing
from kerasfuzz.triage.signatures import fingerprint, place

_PLAIN_SECONDS, _REPAIRS = 20, 6
# For the calls before a failure, the latest first.
_EARLIER_SECONDS = 40
_OF_ERRORS = ("errors", "model_errors", "training")
_OF_MODELS = (*_OF_ERRORS, "logged_loss", "callback_promises", "model_values")
# By what is wrong with a result: the words of an error that it can lead to.
_LEADS_TO = {
    Symptom.SHAPE: r"(?i)shape|dim|rank|size|ax[ie]s|broadcast|ind(ex|ices)|unpack",
    Symptom.STRUCTURE: r"(?i)unpack|tuple|list|length|ind(ex|ices)|number of",
    Symptom.DTYPE: r"(?i)type|float|double|half|\bu?int|bool|long",
}


@dataclass(frozen=True)
class Found:
    failure: Failure
    line: Site
    # Whether the case has numbers of the user's, since it did not fail with a fill.
    has_own_data: bool = False


@dataclass(frozen=True)
class _InvalidCall(Violation):
    # The backends that do not refuse it.
    accepting: tuple[str, ...]


def _forms(workers: Workers, entry: Entry) -> Iterator[tuple[Trial, bool]]:
    """Yield each with whether it holds the user's data."""
    if entry.program:
        maker = CaseMaker(workers.registry, workers.registry.catalog)
        for form, has_own_data in maker.forms(entry.program):
            yield Trial(workers, form, workers.backends), has_own_data


def _is_like(error: Error, original: Error | None) -> bool:
    if not original or original.is_death:
        return error.is_death
    return fingerprint(error) == fingerprint(original) and place(error) == place(original)


def _failing_form(sighting: Sighting, entry: Entry) -> tuple[Trial, bool] | None:
    """Return the smallest form of a call that fails as the script did."""
    failing = []
    for trial, has_own_data in _forms(sighting.bench.workers, entry):
        if raised := trial.first_error(sighting.side.backend):
            if _is_like(raised, sighting.ending.error):
                return trial, has_own_data
            failing.append((trial, has_own_data))
    # Keras builds a layer along another path than it calls it, where one fault has other words.
    valid = (x for x in failing if x[0].program.is_one_api and x[0].label.validity == "valid")
    return next(valid, None)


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
    for other in map(trial.variant, repairs(trial.registry, trial.program, _REPAIRS)):
        error = other.first_error(backend) if other.label.validity == "valid" else None
        if error and original and fingerprint(error) == fingerprint(original):
            return other
    return trial


def repeating(sighting: Sighting, recording: Recording) -> Found | Violation | None:
    """Look among the calls that the exception passed through for a bug, or for a broken rule."""
    backend, violation = sighting.side.backend, None
    if sighting.is_after_keras or sighting.side.keras != sighting.bench.workers.setup.keras:
        return None
    for entry in recording.last_raised or recording.entries[:-4:-1]:
        if not (form := _failing_form(sighting, entry)):
            continue
        trial, has_own_data = form
        # Where a graph is given what it asks for, it is Keras that feeds each layer in it.
        violation = None if trial.declared_label == DECLARED_STEPS else violation
        # Only a case that is all of what the script did can show the script to be wrong.
        if trial.label.validity == "invalid" and entry.is_the_users and not entry.obstacles:
            rule = f"for {trial.api.short_name}, {trial.label.in_words}"
            accepting = tuple(each for each in trial.backends if not trial.first_error(each))
            violation = violation or _InvalidCall(entry.line, rule, accepting)
        if trial.program.model_steps and trial.declared_label.validity != "invalid":
            trial = _plainest(trial, backend)
        elif trial.label.validity == "unknown":
            trial = _repaired(trial, backend)
        failures = (
            [] if violation or trial.label.validity == "invalid" else check(trial, _OF_ERRORS)
        )
        if own := [each for each in failures if backend in each.backends]:
            return Found(own[0], entry.line, has_own_data)
    return violation


def is_let_through(violation: Violation | None, witness: Side) -> bool:
    """Say whether the script passes on that side only because it misses the same violation."""
    return isinstance(violation, _InvalidCall) and witness.backend in violation.accepting


def _wrong(workers: Workers, entries: Iterable[Entry], oracles: Iterable[str]) -> Iterator[Found]:
    seen = set()
    for entry in entries:
        for trial, has_own_data in _forms(workers, entry):
            if canonical(trial.program) in seen:
                break
            seen.add(canonical(trial.program))
            if trial.label.validity == "valid":  # Shrinking may have made it invalid.
                yield from (Found(x, entry.line, has_own_data) for x in check(trial, list(oracles)))
                break


def _returned(recording: Recording, of_models: bool) -> list[Entry]:
    entries = (x for x in recording.histories if x.is_the_users and not x.raised)
    return [x for x in entries if x.program and bool(x.program.model_steps) == of_models]


def wrong_results(workers: Workers, recording: Recording) -> list[Found]:
    """Return what Keras does wrong in a script that passes, the gravest first."""
    found = list(_wrong(workers, _returned(recording, of_models=False), CHEAP_ORACLES))
    found = found or list(_wrong(workers, _returned(recording, of_models=True), _OF_MODELS))
    own = recording.backend
    found.sort(key=lambda x: (own not in x.failure.backends, x.failure.rank))
    firsts = {(x.failure.kind, x.failure.target): x for x in reversed(found)}
    return [each for each in found if firsts[each.failure.kind, each.failure.target] is each]


def _may_lead_to(failure: Failure, sighting: Sighting) -> bool:
    if sighting.side.backend not in failure.backends or failure.errors:
        return False
    words = _LEADS_TO.get(failure.symptom)
    if sighting.is_a_check and not failure.kind.startswith("static-"):
        return True
    said = sighting.statement if sighting.is_a_check else sighting.ending.error.message
    return bool(words and re.search(words, said))


def wrong_before(sighting: Sighting, recording: Recording) -> list[Found]:
    """Return the earlier calls whose wrong result the failure depends on, and could come from."""
    workers, script, line = sighting.bench.workers, sighting.bench.script, sighting.ending.line
    if sighting.side.keras != workers.setup.keras:
        return []
    idle = slicing.unneeded(ast.parse(sighting.source), line.line) if script.holds(line) else []
    lines = {n for each in idle for n in range(each.lineno, (each.end_lineno or 0) + 1)}
    allowance = Allowance(math.inf, _EARLIER_SECONDS)
    entries = (
        entry
        for entry in reversed(_returned(recording, of_models=False))
        if allowance.is_left() and not (script.holds(entry.line) and entry.line.line in lines)
    )
    found = [
        x for x in _wrong(workers, entries, CHEAP_ORACLES) if _may_lead_to(x.failure, sighting)
    ]
    return sorted(found, key=lambda each: each.failure.rank)


def explains_the_witness(found: Found, sighting: Sighting) -> bool:
    """Say whether the script passes on just those backends on which the call is right."""
    own = sighting.side
    ran = {
        x.backend: y
        for x, y in sighting.results.items()
        if (x.keras, x.way) == (own.keras, "plain")
    }
    passing = {backend for backend, result in ran.items() if not result.ending}
    return bool(passing) and passing.isdisjoint(found.failure.backends)


def in_words(found: Found) -> str:
    failure = found.failure
    results = f"Actual: {failure.actual.rstrip('.')}. Expected: {failure.expected}"
    return f"Called as the script does, `{failure.target}` is wrong. {results}"
