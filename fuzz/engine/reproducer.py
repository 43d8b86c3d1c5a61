"""Looks for one failure in other programs, and tells it from failures that only resemble it."""

from collections.abc import Iterator, Sequence

from kerasfuzz.corpus.backends import by_cost, quickest
from kerasfuzz.corpus.failure import Failure, Outcome
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.results import Results
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.training import captured
from kerasfuzz.corpus.traits import HALF
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.passes import declared_passes, repairs
from kerasfuzz.fuzz.executor.meter import Allowance
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.minimizer.minimize import Minimum, minimize
from kerasfuzz.triage.signatures import fingerprint, place

# While a hang is minimized every success costs the whole wait, so the wait is short.
_HANG_TIMEOUT = 1.5
# Later attempts also redraw arguments that are valid by themselves.
_REPAIR_ATTEMPTS = 6


def is_same(found: Failure, wanted: Failure, backends: Sequence[str]) -> bool:
    """Say whether `found` is `wanted` on another program, rather than another bug."""

    def origin(failure: Failure, backend: str) -> object:
        result = failure.results[backend]
        if failure.label.validity == "invalid":
            return failure.label.subject
        return None if isinstance(result, str) else (result.type, place(result))

    return (
        (found.kind, found.symptom, found.detail, found.category)
        == (wanted.kind, wanted.symptom, wanted.detail, wanted.category)
        # A longer program's failure is put down to its last call, for want of better.
        and (found.target == wanted.target or not wanted.program.is_one_api)
        and found.label.validity == wanted.label.validity
        and all(b in found.backends and origin(found, b) == origin(wanted, b) for b in backends)
    )


def _is_a_neighbour(found: Failure, wanted: Failure, backend: str) -> bool:
    """A repair draws at random, and so can bring in the trigger of a neighbouring bug."""
    gained = {t for t in found.traits - wanted.traits if not t.is_of_the_data}
    new, old = found.results[backend], wanted.results[backend]
    if isinstance(new, str) or isinstance(old, str):
        return HALF in gained
    return bool(gained) and fingerprint(new) != fingerprint(old)


class Reproducer:
    """Runs programs on as few backends as will show the failure."""

    def __init__(self, judge: Judge, failure: Failure) -> None:
        self.judge, self.failure = judge, failure
        self.faulty = [quickest(failure.backends)]
        self.backends = [*self.faulty, *(b for b in failure.witnesses if b not in self.faulty)]
        self.timeout = min(_HANG_TIMEOUT, judge.workers.timeout) if failure.kind == "hang" else 0
        # Minimizing and explaining come to the same variants more than once.
        self._outcomes: dict[tuple[Script, str], Outcome] = {}
        self._needs_its_flaw: bool | None = None
        # Each trial that showed the failure or clearly passed, and whether it showed it.
        self.tried: list[tuple[Trial, bool]] = []
        # A vote between two backends can go otherwise than that between all of them.
        if failure.witnesses and not self.find(failure.program):
            self.backends = list(failure.results)

    def any_trial(self, program: Program, backends: Sequence[str] = ()) -> Trial | None:
        options = {"timeout": self.timeout, "outcomes": self._outcomes}
        return self.judge.trial(program, backends or self.backends, **options)

    def trial(self, program: Program, backends: Sequence[str] = ()) -> Trial | None:
        """Return None for a program that is malformed, or whose validity is another."""
        if program.models and captured(program) and not captured(self.failure.program):
            return None  # A model that ignores its input would hardly be read as a user's.
        trial, wanted = self.any_trial(program, backends), self.failure.label
        # One more broken rule would be another way to fail.
        if (
            not trial
            or trial.label.validity != wanted.validity
            or trial.label.objections > wanted.objections
        ):
            return None
        was_given = wanted.validity == "invalid" and wanted.subject in self.failure.call.arguments
        return None if was_given and wanted.subject not in trial.call.arguments else trial

    def find(self, program: Program, everywhere: Sequence[str] = ()) -> Failure | None:
        """With the backends `everywhere` it is slower, and judges as the search did."""
        return self.shown_by(self.trial(program, everywhere), blames=bool(everywhere))

    def shown_by(self, trial: Trial | None, blames: bool = False) -> Failure | None:
        if trial and not blames:
            trial.only_way = self.failure.way
        found = self.judge.failures(trial, [self.failure.oracle], blames) if trial else []
        alike = (each for each in found if is_same(each, self.failure, self.faulty))
        same = next((f for f in alike if not _is_a_neighbour(f, self.failure, *self.faulty)), None)
        if trial and (same or not found):
            self.tried.append((trial, bool(same)))
        return same

    def has_strayed(self, found: Failure) -> bool:
        """Say whether `found`, though alike, blames other backends or needs no invalid input."""
        if self.failure.label.validity != "invalid":
            # A backend that another fault kept from this oracle may join those at fault.
            return set(found.backends) & set(self.failure.results) != set(self.failure.backends)
        # A missing check is one cause, whichever backends happen to answer.
        if self._needs_its_flaw is None:
            self._needs_its_flaw = not when_repaired(self.judge, self.failure)
        return self._needs_its_flaw and when_repaired(self.judge, found) is not None

    def minimize(self, allowance: Allowance, everywhere: Sequence[str] = ()) -> Minimum:
        def fails(variant: Program) -> bool:
            found = self.find(variant, everywhere)
            return bool(found and not (everywhere and self.has_strayed(found)))

        def results_of(program: Program) -> Results:
            trial = self.any_trial(program)
            return trial.results if trial else {}

        first = self.any_trial(self.failure.program)
        assert first
        passes = declared_passes(first.registry, first.declared_label.validity == "valid")
        return minimize(first.program, fails, passes, allowance.is_left, results_of)


def repairs_of(judge: Judge, failure: Failure) -> Iterator[Program]:
    program, registry = failure.program, judge.side(failure).registry
    program = program.until(program.calls[0]) if failure.label.is_later else program
    if program.target in registry.catalog:
        yield from repairs(registry, program, _REPAIR_ATTEMPTS)


def when_repaired(judge: Judge, failure: Failure) -> Failure | None:
    """Return the same failure on the repaired program, if what was odd in it plays no part."""
    if failure.label.validity == "valid" or not failure.program.is_one_api:
        return None
    # Input only seems to be accepted if the backend that refuses it would fail in any case.
    suspects = failure.witnesses if failure.kind == "accepted-invalid" else ()
    faulty = by_cost(suspects or failure.backends)[0]

    def symptom(each: Failure) -> object:
        result = each.results[faulty]
        return (
            (each.kind, each.symptom, each.detail)
            if isinstance(result, str)
            else fingerprint(result)
        )

    for repaired in repairs_of(judge, failure):
        trial = judge.trial(repaired, [faulty])
        if trial and trial.label.validity not in ("invalid", failure.label.validity):
            found = judge.failures(trial, [failure.oracle])
            if same := [each for each in found if symptom(each) == symptom(failure)]:
                return same[0]
    return None
