"""Runs one case on both versions, and says how they differ on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from corpus.failure import Error, Failure
from corpus.script import Script
from corpus.values import Case
from fuzz.modes.diff.sides import Labs
from fuzz.oracles import precision
from fuzz.oracles.check import check
from fuzz.oracles.comparison import Difference, coarsest_dtype, difference, summary
from fuzz.oracles.expected import is_environment
from fuzz.oracles.references import comparable, invariant
from fuzz.oracles.training import entry_script
from fuzz.oracles.trial import Trial
from triage.signatures import family, place

Category: TypeAlias = Literal["new failure", "changed result", "newly refused", "fixed"]
# In the order in which they are listed.
CATEGORIES: tuple[Category, ...] = ("new failure", "changed result", "newly refused", "fixed")


@dataclass(frozen=True)
class Delta:
    category: Category
    case: Case
    backend: str
    # A kind of finding, or what changed or was refused: "value", "shape", "call", "fit".
    kind: str
    # What each side did, in a line.
    base: str
    head: str
    # The oracle that must run to show it, if any.
    oracle: str = ""
    # The function that raised, or the family of low-value failures that it belongs to.
    origin: str = ""

    @property
    def is_new(self) -> bool:
        return self.category != "fixed"

    @property
    def likeness(self) -> tuple[str, ...]:
        """What stays the same while its case is minimized."""
        return self.category, self.kind, self.oracle, self.origin


class Comparison:
    """One case on one backend. The `witnesses` only help the oracles to tell right from wrong.

    A side is None if that Keras lacks an API or a parameter that the case names.
    """

    def __init__(
        self,
        labs: Labs,
        case: Case,
        backend: str,
        witnesses: Sequence[str] = (),
        clean: bool = False,
    ) -> None:
        self.labs, self.case, self.backend = labs, case, backend
        backends = list(dict.fromkeys([backend, *witnesses]))
        self.base, self.head = labs.trials(case, backends, clean)

    def delta(self, oracles: Sequence[str]) -> Delta | None:
        return next(self.deltas(oracles), None)

    def deltas(self, oracles: Sequence[str]) -> Iterator[Delta]:
        """Yield the differences, the most telling first."""
        if not self.head:
            yield from self._removed(self.base) if self.base else ()
        elif not self.base:
            yield from self._in_new_api(self.head, oracles)
        elif self.base.plain(self.backend).error or self.head.plain(self.backend).error:
            yield from self._of_errors(self.base, self.head)
        else:
            yield from self._of_answers(self.base, self.head, oracles)

    def _delta(
        self,
        category: Category,
        kind: str,
        base: str,
        head: str,
        oracle: str = "",
        origin: str = "",
    ) -> Delta:
        return Delta(category, self.case, self.backend, kind, base, head, oracle, origin)

    def _did(self, trial: Trial) -> str:
        outcome = trial.plain(self.backend)
        return outcome.error.headline if outcome.error else summary(outcome.values["y"])

    def _of_failure(self, category: Category, failure: Failure, other: str) -> Delta:
        result = failure.results[self.backend]
        text = (
            result.headline
            if isinstance(result, Error)
            else f"{result} Expected: {failure.expected}"
        )
        origin = family(failure) or (place(result) if isinstance(result, Error) else "")
        base, head = (text, other) if category == "fixed" else (other, text)
        return self._delta(category, failure.kind, base, head, failure.oracle, origin)

    def _verdict(self, trial: Trial, oracle: str) -> tuple[Failure | None, bool]:
        """Return the oracle's failure on our backend, and whether the backend clearly passed."""
        trial.blamed.clear()
        trial.excused.clear()
        failures = check(trial, [oracle]).failures
        failure = next((each for each in failures if self.backend in each.backends), None)
        excuses = {rule for rule, backend in trial.excused if backend == self.backend}
        # Any other excuse means that the oracle could not tell, as on a missing feature.
        return failure, not failure and excuses <= {"rounding"}

    def _removed(self, base: Trial) -> Iterator[Delta]:
        if not base.plain(self.backend).error and (
            error := self.labs.head.run(base.script, self.backend).error
        ):
            yield self._delta("newly refused", "call", self._did(base), error.headline)

    def _in_new_api(self, head: Trial, oracles: Sequence[str]) -> Iterator[Delta]:
        for oracle in oracles:
            if failure := self._verdict(head, oracle)[0]:
                yield self._of_failure("new failure", failure, "lacks this API or parameter")

    def _of_errors(self, base: Trial, head: Trial) -> Iterator[Delta]:
        before, now = base.plain(self.backend).error, head.plain(self.backend).error
        if any(error and _is_accident_of_the_machine(error) for error in (before, now)):
            return
        (old, base_passes), (new, head_passes) = (self._verdict(x, "errors") for x in (base, head))
        did = self._did(base), self._did(head)
        if now and not before:
            is_invalid = head.label.validity == "invalid"
            if old and old.kind == "accepted-invalid" and head_passes:
                yield self._of_failure("fixed", old, did[1])
            if now.deliberate or (is_invalid and not now.is_death):
                yield self._delta("newly refused", "call", *did, origin=place(now))
            else:
                kind = now.type.lower() if now.is_death else "backend-error"
                yield self._delta("new failure", kind, *did, origin=place(now))
        elif new and (
            base_passes or (old and new.kind in ("crash", "hang") and new.rank < old.rank)
        ):
            yield self._of_failure("new failure", new, did[0])
        elif before and not now and head.label.validity == "invalid":
            if before.deliberate:
                yield self._delta("changed result", "accepted", *did, origin=place(before))
        elif old and head_passes:
            yield self._of_failure("fixed", old, did[1])

    def _of_answers(self, base: Trial, head: Trial, oracles: Sequence[str]) -> Iterator[Delta]:
        new, fixed = [], []
        for oracle in oracles:
            (old, base_passes), (now, head_passes) = (
                self._verdict(x, oracle) for x in (base, head)
            )
            if now and base_passes:
                new.append(self._of_failure("new failure", now, f"passes, with {self._did(base)}"))
            elif old and head_passes:
                fixed.append(self._of_failure("fixed", old, f"passes, with {self._did(head)}"))
        yield from self._refusing_entry_points(base, head)
        yield from new
        mended = {each.kind for each in fixed}
        for changed in self._changed_results(base, head):
            # A result is bound to change when a wrong one is put right.
            if not mended & {"wrong-value", f"static-{changed.kind.removeprefix('symbolic ')}"}:
                yield changed
        yield from fixed

    def _entry_points(self, base: Trial, head: Trial) -> dict[str, bool]:
        """Return whether the head takes the case, for each entry point by which the base does."""
        before, now = (each.entry_points.get(self.backend, {}) for each in (base, head))
        return {entry: accepts for entry, accepts in now.items() if before.get(entry)}

    def _refusing_entry_points(self, base: Trial, head: Trial) -> Iterator[Delta]:
        for entry, accepts in self._entry_points(base, head).items():
            error = None if accepts else head.run(entry_script(head, entry), self.backend).error
            if error and not _is_accident_of_the_machine(error):
                category: Category = "newly refused" if error.deliberate else "new failure"
                accepted = f"`{entry}` accepts it"
                yield self._delta(
                    category, entry, accepted, error.headline, "training", place(error)
                )

    def _changed_results(self, base: Trial, head: Trial) -> Iterator[Delta]:
        if head.label.validity == "invalid":
            return

        def own(trial: Trial, case: Case) -> Script:
            is_plain = case is trial.case and not invariant(trial.api)
            return trial.script if is_plain else comparable(case, trial.api)

        if found := self._difference(base, head, own):
            yield self._of_difference(found.symptom, found)
        elif found := self._difference(base, head, own, "symbolic"):
            yield self._of_difference(f"symbolic {found.symptom}", found)
        for entry in filter(self._entry_points(base, head).get, ("evaluate", "fit")):

            def through_entry(trial: Trial, case: Case, entry: str = entry) -> Script:
                return entry_script(trial, entry, case)

            if found := self._difference(base, head, through_entry):
                yield self._of_difference(f"{entry} {found.symptom}", found, "training")

    def _of_difference(self, kind: str, found: Difference, oracle: str = "") -> Delta:
        sides = found.side(found.expected), found.side(found.actual)
        return self._delta("changed result", kind, *sides, oracle)

    def _difference(
        self, base: Trial, head: Trial, write: Callable[[Trial, Case], Script], name: str = "y"
    ) -> Difference | None:
        before, now = (each.run(write(each, each.case), self.backend) for each in (base, head))
        if name not in before.values or name not in now.values:
            return None
        is_random = before.drew_random_numbers or now.drew_random_numbers

        def beyond(slack: float) -> Difference | None:
            actual, expected, dtype = (
                now.values[name],
                before.values[name],
                coarsest_dtype(self.case),
            )
            return difference(actual, expected, dtype, slack, dtypes=True, values=not is_random)

        def noise(trial: Trial) -> float:
            return precision.noise(trial, self.backend, lambda case: write(trial, case))

        found = beyond(0)
        if found and found.is_numeric:
            # The lesser noise, so that a side that has become unstable cannot excuse itself.
            return beyond(min(noise(base), noise(head)))
        return found


def _is_accident_of_the_machine(error: Error) -> bool:
    return is_environment([error]) or error.type == "MemoryError" or error.stage == "setup"
