"""Looks for one failure in other cases, and tells it from failures that only resemble it."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.errors import InputError
from corpus.failure import Failure, Outcome
from corpus.script import Script
from corpus.validation import validated
from corpus.values import Case
from fuzz.engine.passes import extra_passes, repairs
from fuzz.executor.backends import by_cost, quickest
from fuzz.executor.workers import Workers
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial
from fuzz.remembered import remembered
from minimizer.minimize import Minimum, minimize
from triage.signatures import broken_argument, fingerprint, place

# While a hang is minimized every success costs the whole wait, so the wait is short.
_HANG_PATIENCE = 1.5
# Later attempts also redraw arguments that are valid by themselves.
_REPAIR_ATTEMPTS = 6


def is_same(found: Failure, wanted: Failure, backends: Sequence[str]) -> bool:
    """Say whether `found` is `wanted` on another case, rather than another bug."""

    def origin(failure: Failure, backend: str) -> object:
        result = failure.results[backend]
        if failure.label.validity == "invalid":
            return broken_argument(failure)
        return None if isinstance(result, str) else (result.type, place(result))

    return (
        (found.kind, found.symptom) == (wanted.kind, wanted.symptom)
        # A model that fails only in training is put down to its last layer, for want of better.
        and (found.target == wanted.target or bool(wanted.case.train))
        and found.label.validity == wanted.label.validity
        and all(b in found.backends and origin(found, b) == origin(wanted, b) for b in backends)
    )


def _has_slipped(found: Failure, wanted: Failure, backend: str) -> bool:
    """A repair draws at random, and so can bring in the trigger of a neighbouring bug."""
    gained = {t for t in found.traits - wanted.traits if not t.startswith(("shape: ", "data: "))}
    new, old = found.results[backend], wanted.results[backend]
    if isinstance(new, str) or isinstance(old, str):
        return "dtype: half" in gained
    return bool(gained) and fingerprint(new) != fingerprint(old)


def _blames_alike(found: Failure, wanted: Failure) -> bool:
    """A backend that another fault kept from this oracle may join those at fault."""
    return {each for each in found.backends if each in wanted.results} == set(wanted.backends)


class Search:
    """Looks for one failure in other cases, on as few backends as will show it."""

    def __init__(self, workers: Workers, failure: Failure) -> None:
        self.workers, self.failure = workers, failure
        self.faulty = [quickest(failure.backends)]
        self.backends = [*self.faulty, *(b for b in failure.witnesses if b not in self.faulty)]
        self.patience = min(_HANG_PATIENCE, workers.patience) if failure.kind == "hang" else 0
        # Minimizing and explaining come to the same variants more than once.
        self.outcomes: dict[tuple[Script, str], Outcome] = {}

    def widen_if_need_be(self) -> None:
        """A vote between two backends can go otherwise than that between all of them."""
        if self.failure.witnesses and not self.find(self.failure.case):
            self.backends = list(self.failure.results)

    def trial(self, case: Case, backends: Sequence[str] = (), clean: bool = False) -> Trial | None:
        """Return None for a case that is malformed, or whose validity is another."""
        try:
            case = validated(case, self.workers.registry.catalog)
        except InputError:
            return None
        chosen = backends or self.backends
        patience = 0 if clean else self.patience
        trial = Trial(
            self.workers, case, chosen, clean=self.faulty if clean else (), patience=patience
        )
        if not clean:
            trial.outcomes = self.outcomes
        label, wanted = trial.label, self.failure.label
        # One more broken rule would be another way to fail.
        is_alike = label.validity == wanted.validity and label.objections <= wanted.objections
        broken = broken_argument(self.failure)
        keeps_the_slip = broken in case.arguments or broken not in self.failure.case.arguments
        return trial if is_alike and (keeps_the_slip or wanted.validity != "invalid") else None

    def find(self, case: Case, backends: Sequence[str] = (), clean: bool = False) -> Failure | None:
        trial = self.trial(case, backends, clean)
        found = check(trial, [self.failure.oracle]).failures if trial else []
        alike = (each for each in found if is_same(each, self.failure, self.faulty))
        return next((f for f in alike if not _has_slipped(f, self.failure, *self.faulty)), None)

    def has_strayed(self, found: Failure) -> bool:
        """Say whether `found`, though alike, blames other backends or needs no invalid input."""
        if self.failure.label.validity != "invalid":
            return not _blames_alike(found, self.failure)
        # A missing check is one cause, whichever backends happen to answer.
        return self._needs_its_slip and when_repaired(self.workers, found) is not None

    @remembered
    def _needs_its_slip(self) -> bool:
        return not when_repaired(self.workers, self.failure)

    def minimize(self, case: Case, seconds: float, everywhere: Sequence[str] = ()) -> Minimum:
        """With the backends `everywhere` it is slower, but does not stray."""

        def fails(variant: Case) -> bool:
            found = self.find(variant, everywhere)
            return bool(found and not (everywhere and self.has_strayed(found)))

        passes = extra_passes(Trial(self.workers, case, self.backends))
        return minimize(case, fails, passes, seconds)


def when_repaired(workers: Workers, failure: Failure) -> Failure | None:
    """Return the same failure on the repaired case, if what was odd in it plays no part."""
    if failure.label.validity == "valid":
        return None
    # Input only seems to be accepted if the backend that refuses it would fail in any case.
    suspects = failure.witnesses if failure.kind == "accepted-invalid" else failure.backends
    target, faulty = workers.registry[failure.case.target], by_cost(suspects)[0]

    def symptom(each: Failure) -> object:
        result = each.results[faulty]
        return (each.kind, each.symptom) if isinstance(result, str) else fingerprint(result)

    is_late = failure.label.rule.startswith("later ")
    case = replace(failure.case, then=[]) if is_late else failure.case
    for repaired in repairs(target, case, _REPAIR_ATTEMPTS):
        if is_well_formed(repaired, workers):
            trial = Trial(workers, repaired, [faulty])
            is_sounder = trial.label.validity not in ("invalid", failure.label.validity)
            found = check(trial, [failure.oracle]).failures if is_sounder else []
            if same := [each for each in found if symptom(each) == symptom(failure)]:
                return same[0]
    return None


def is_well_formed(case: Case, workers: Workers) -> bool:
    try:
        validated(case, workers.registry.catalog)
    except InputError:
        return False
    return True
