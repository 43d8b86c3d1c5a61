"""Says how two versions differ on one program."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Error, Failure, Symptom
from kerasfuzz.corpus.training import ENTRY_POINTS, able
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.diff.results import seeded, state_of
from kerasfuzz.fuzz.oracles.comparison import difference, summary
from kerasfuzz.fuzz.oracles.expected import ROUNDING
from kerasfuzz.fuzz.oracles.judge import failure_of, judge
from kerasfuzz.fuzz.oracles.models.entry_points import accepted, through
from kerasfuzz.fuzz.oracles.references import comparable
from kerasfuzz.fuzz.oracles.relations import Breach, Relation
from kerasfuzz.fuzz.oracles.rounding import beyond, noise
from kerasfuzz.fuzz.oracles.sides import Look, Side, plain, with_models
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.environment import is_an_obstacle
from kerasfuzz.triage.signatures import family, place

# Gives each version's side from its own trial.
_SideOf: TypeAlias = Callable[[Trial], Side]

# In the order in which they are listed.
CATEGORIES = ("new failure", "changed result", "newly refused", "fixed")


@dataclass(frozen=True)
class Comparison:
    """A side is None if that Keras lacks an API or a parameter that the program names.

    A difference is a `Failure` whose `expected` is what the base did, and `actual` the head. Its
    `detail` is a kind of finding, or what changed or was refused: "value", "call", "fit".
    """

    base: Trial | None
    head: Trial | None
    head_workers: Workers
    # Any other backends of the trials only help the oracles to tell right from wrong.
    backend: str
    # The head's trial without the arguments that the base lacks. What fails there needs none.
    plainer: Trial | None = None

    def deltas(self, oracles: Collection[str]) -> Iterator[Failure]:
        """Yield the differences, the most telling first."""
        oracles = [name for name in ORACLES if name in oracles]
        if not self.head:
            yield from self._removed(self.base) if self.base else ()
        elif not self.base:
            yield from self._in_new_api(self.head, oracles)
        elif self.base.plain(self.backend).error or self.head.plain(self.backend).error:
            yield from self._of_errors(self.base, self.head)
        else:
            yield from self._of_answers(self.base, self.head, oracles)

    def _did(self, trial: Trial) -> str:
        outcome = trial.plain(self.backend)
        return outcome.error.headline if outcome.error else summary(outcome.values["y"])

    def _of_failure(self, category: str, failure: Failure, other: str) -> Failure:
        result = failure.results[self.backend]
        text = getattr(result, "headline", f"{result} Expected: {failure.expected}")
        origin = family(failure) or (place(result) if isinstance(result, Error) else "")
        base, head = (text, other) if category == "fixed" else (other, text)
        return replace(
            failure,
            backends=(self.backend,),
            witnesses=(),
            is_undecided=False,
            repro=replace(failure.repro, backend=self.backend),
            category=category,
            detail=(failure.kind,),
            expected=base,
            actual=head,
            causes=(origin,) if origin else (),
        )

    def _raised(
        self, trial: Trial, category: str, what: str, error: Error, side: Side, base: str
    ) -> Failure:
        """The head raises where the base does not. That is news even if the input is invalid."""
        oracle = "errors" if side.script is trial.script else "training"
        breach = Breach(Symptom.ERROR, error.headline, base, error=error)
        failure = failure_of(
            trial, oracle, Relation(side, kind="backend-error"), self.backend, breach
        )
        repro, causes = replace(failure.repro, allows_refusal=False), (place(error) or what,)
        return replace(
            failure, category=category, detail=(what or failure.kind,), repro=repro, causes=causes
        )

    def _changed(self, head: Trial, oracle: str, side: Side, breach: Breach) -> Failure:
        failure = failure_of(head, oracle, Relation(side), self.backend, breach)
        return replace(failure, category="changed result")

    def _verdict(self, trial: Trial, oracle: str) -> tuple[Failure | None, bool]:
        """Return the oracle's failure on our backend, and whether the backend clearly passed."""
        trial.log.excused.clear()
        failures = judge(trial, [oracle])
        failure = next((each for each in failures if self.backend in each.backends), None)
        excuses = {rule for rule, backend in trial.log.excused if backend == self.backend}
        # Any other excuse means that the oracle could not tell, as on a missing feature.
        return failure, not failure and excuses <= {ROUNDING.name}

    def _removed(self, base: Trial) -> Iterator[Failure]:
        error = self.head_workers.run(base.script, self.backend).error
        if error and not base.plain(self.backend).error:
            yield self._raised(base, "newly refused", "call", error, plain(base), self._did(base))

    def _in_new_api(self, head: Trial, oracles: Collection[str]) -> Iterator[Failure]:
        for oracle in oracles:
            failure = self._verdict(head, oracle)[0]
            if failure and not (self.plainer and self._verdict(self.plainer, oracle)[0]):
                yield self._of_failure("new failure", failure, "lacks this API or parameter")

    def _of_errors(self, base: Trial, head: Trial) -> Iterator[Failure]:
        before, now = base.plain(self.backend).error, head.plain(self.backend).error
        if any(error and is_an_obstacle(error) for error in (before, now)):
            return
        (old, base_passes), (new, head_passes) = (self._verdict(x, "errors") for x in (base, head))
        did = self._did(base), self._did(head)
        if now and not before:
            is_invalid = head.label.validity == "invalid"
            if old and old.kind == "accepted-invalid" and head_passes:
                yield self._of_failure("fixed", old, did[1])
            if now.deliberate or (is_invalid and not now.is_death):
                yield self._raised(head, "newly refused", "call", now, plain(head), did[0])
            else:
                yield self._raised(head, "new failure", "", now, plain(head), did[0])
        elif new and (base_passes or (old and new.is_death and new.rank < old.rank)):
            yield self._of_failure("new failure", new, did[0])
        elif before and not now and head.label.validity == "invalid":
            if before.deliberate:
                breach = Breach(Symptom.ACCEPTED, did[1], did[0], "raise AssertionError")
                changed = self._changed(head, "errors", plain(head), breach)
                yield replace(changed, causes=(place(before),))
        elif old and head_passes:
            yield self._of_failure("fixed", old, did[1])

    def _of_answers(self, base: Trial, head: Trial, oracles: Collection[str]) -> Iterator[Failure]:
        new, fixed = [], []
        for oracle in oracles:
            old, base_passes = self._verdict(base, oracle)
            now, head_passes = self._verdict(head, oracle)
            if now and base_passes:
                new.append(self._of_failure("new failure", now, f"passes, with {self._did(base)}"))
            elif old and head_passes:
                fixed.append(self._of_failure("fixed", old, f"passes, with {self._did(head)}"))
        yield from self._refusing_entry_points(base, head)
        yield from new
        mended = {each.kind for each in fixed}
        for changed in self._changed_results(base, head, oracles):
            # A result is bound to change when a wrong one is put right.
            if not mended & {"wrong-value", f"static-{changed.symptom}"}:
                yield changed
        yield from fixed

    def _entry_points(self, base: Trial, head: Trial) -> dict[str, bool]:
        """Return whether the head takes the case, for each entry point by which the base does."""
        before, now = (accepted(each).get(self.backend, {}) for each in (base, head))
        return {
            entry: accepts
            for entry, accepts in now.items()
            if entry in ENTRY_POINTS and before.get(entry)
        }

    def _refusing_entry_points(self, base: Trial, head: Trial) -> Iterator[Failure]:
        for entry in self._entry_points(base, head):
            error = head.runner.run((side := through(head, entry)).run, self.backend).error
            if error and not is_an_obstacle(error):
                category = "newly refused" if error.deliberate else "new failure"
                yield self._raised(head, category, entry, error, side, f"`{entry}` accepts it")

    def _sides(
        self, base: Trial, head: Trial, oracles: Collection[str]
    ) -> Iterator[tuple[str, str, _SideOf]]:
        """Yield what to compare, after the oracle that asks for it and a word for it."""
        yield "errors", "", comparable
        yield "errors", "symbolic", partial(plain, variable="symbolic")
        for entry in filter(self._entry_points(base, head).get, ("evaluate", "fit")):
            yield "training", entry, partial(through, entry=entry)
        if not head.program.model_steps:
            yield "errors", "state", state_of
        elif "model_errors" in oracles and able(head.program, [self.backend]):
            yield "model_errors", "model", lambda trial: with_models(trial, trial.program)
            yield "model_errors", "state", state_of

    def _changed_results(
        self, base: Trial, head: Trial, oracles: Collection[str]
    ) -> Iterator[Failure]:
        """Yield the first difference. The later ones would mostly follow from it."""
        looks = [Look(each, Backend(self.backend)) for each in (base, head)]
        is_invalid = head.label.validity == "invalid"
        for oracle, word, side_of in () if is_invalid else self._sides(base, head, oracles):
            sides = [side_of(base), side_of(head)]
            if any(
                x.outcome(side).drew_random_numbers for x, side in zip(looks, sides, strict=True)
            ):
                sides = list(map(seeded, sides))
            if breach := _change(looks[0], looks[1], sides[0], sides[1]):
                # One wrong formula gives both other values and NaN.
                what = Symptom.VALUE if breach.symptom.is_numeric else breach.symptom
                yield self._changed(
                    head, oracle, sides[1], replace(breach, detail=(f"{word} {what}".strip(),))
                )
                return


def _change(base: Look, head: Look, old: Side, new: Side) -> Breach | None:
    if base.outcome(old).error or head.outcome(new).error:
        return None
    before, dtype = base(old), head.trial.precision
    compare = partial(difference, head(new), before, dtype, dtypes=True)
    # The lesser noise, so that a side that has become unstable cannot excuse itself.
    found = beyond(compare, lambda: min(noise(old, base), noise(new, head)), head)
    # Chance, as in memory that is not initialized, makes even one version differ from itself.
    again = found and base.trial.runner.workers.run(old.run, base.backend).values.get(old.variable)
    if not found or difference(again or [], before, dtype):
        return None
    texts = found.side(found.actual), found.side(found.expected)
    return Breach(found.symptom, *texts, found.assertion(new.variable))
