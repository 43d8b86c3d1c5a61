"""Says how two versions differ on one program."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from kerasfuzz.corpus.failure import Error, Failure
from kerasfuzz.corpus.models import model_script
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.diff.results import seeded, state_script
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype, difference, summary
from kerasfuzz.fuzz.oracles.environment import is_environment
from kerasfuzz.fuzz.oracles.models.running import able
from kerasfuzz.fuzz.oracles.references import comparable, invariant
from kerasfuzz.fuzz.oracles.table import ORACLES, apply_oracles
from kerasfuzz.fuzz.oracles.training import entry_script
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.signatures import family, place

# Writes a side's script for a variant of its program.
_Write: TypeAlias = Callable[[Trial, Program], Script]

# In the order in which they are listed.
CATEGORIES = ("new failure", "changed result", "newly refused", "fixed")


@dataclass(frozen=True)
class Comparison:
    """A side is None if that Keras lacks an API or a parameter that the program names.

    A difference is a `Failure` whose `expected` is what the base did, and `actual` the head. Its
    `symptom` is a kind of finding, or what changed or was refused: "value", "call", "fit".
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
            symptom=failure.kind,
            expected=base,
            actual=head,
            causes=(origin,) if origin else (),
        )

    def _raised(
        self, trial: Trial, category: str, what: str, error: Error, script: Script, base: str
    ) -> Failure:
        """The head raises where the base does not. That is news even if the input is invalid."""
        trial.oracle = "errors" if script is trial.script else "training"
        failure = trial.raised("backend-error", self.backend, error, script, base)
        failure = replace(failure, category=category, symptom=what or failure.kind)
        repro = replace(failure.repro, allows_refusal=False)
        return replace(failure, repro=repro, causes=(place(error) or what,))

    def _changed(
        self, head: Trial, what: str, sides: tuple[str, str], script: Script, assertion: str
    ) -> Failure:
        texts = {"expected": sides[0], "actual": sides[1], "assertion": assertion}
        failure = head.failure(
            "wrong-value", self.backend, what, script=script, error=None, **texts
        )
        return replace(failure, category="changed result")

    def _verdict(self, trial: Trial, oracle: str) -> tuple[Failure | None, bool]:
        """Return the oracle's failure on our backend, and whether the backend clearly passed."""
        trial.blamed.clear()
        trial.excused.clear()
        failures = apply_oracles(trial, [oracle])
        failure = next((each for each in failures if self.backend in each.backends), None)
        excuses = {rule for rule, backend in trial.excused if backend == self.backend}
        # Any other excuse means that the oracle could not tell, as on a missing feature.
        return failure, not failure and excuses <= {"rounding"}

    def _removed(self, base: Trial) -> Iterator[Failure]:
        error = self.head_workers.run(base.script, self.backend).error
        if error and not base.plain(self.backend).error:
            yield self._raised(base, "newly refused", "call", error, base.script, self._did(base))

    def _in_new_api(self, head: Trial, oracles: Collection[str]) -> Iterator[Failure]:
        for oracle in oracles:
            failure = self._verdict(head, oracle)[0]
            if failure and not (self.plainer and self._verdict(self.plainer, oracle)[0]):
                yield self._of_failure("new failure", failure, "lacks this API or parameter")

    def _of_errors(self, base: Trial, head: Trial) -> Iterator[Failure]:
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
                yield self._raised(head, "newly refused", "call", now, head.script, did[0])
            else:
                yield self._raised(head, "new failure", "", now, head.script, did[0])
        elif new and (
            base_passes or (old and new.kind in ("crash", "hang") and new.rank < old.rank)
        ):
            yield self._of_failure("new failure", new, did[0])
        elif before and not now and head.label.validity == "invalid":
            if before.deliberate:
                accepted = self._changed(head, "accepted", did, head.script, "raise AssertionError")
                yield replace(accepted, causes=(place(before),))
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
            if not mended & {"wrong-value", f"static-{changed.symptom.removeprefix('symbolic ')}"}:
                yield changed
        yield from fixed

    def _entry_points(self, base: Trial, head: Trial) -> dict[str, bool]:
        """Return whether the head takes the case, for each entry point by which the base does."""
        before, now = (each.entry_points.get(self.backend, {}) for each in (base, head))
        return {entry: accepts for entry, accepts in now.items() if before.get(entry)}

    def _refusing_entry_points(self, base: Trial, head: Trial) -> Iterator[Failure]:
        for entry, accepts in self._entry_points(base, head).items():
            error = None if accepts else head.run(entry_script(head, entry), self.backend).error
            if error and not _is_accident_of_the_machine(error):
                category = "newly refused" if error.deliberate else "new failure"
                script, accepted = entry_script(head, entry), f"`{entry}` accepts it"
                yield self._raised(head, category, entry, error, script, accepted)

    def _scripts(
        self, base: Trial, head: Trial, oracles: Collection[str]
    ) -> Iterator[tuple[str, str, _Write, str]]:
        """Yield what to compare: the oracle that asks for it, a label, the script, its variable."""
        yield "errors", "", _own, "y"
        yield "errors", "symbolic", _own, "symbolic"
        for entry in filter(self._entry_points(base, head).get, ("evaluate", "fit")):
            yield "training", entry, partial(_through, entry), "y"
        if not head.program.model_steps:
            yield "errors", "state", _state, "state"
        elif "model_errors" in oracles and able(head.program, [self.backend]):
            yield "model_errors", "model", _with_models, "y"
            yield "model_errors", "state", _state, "state"

    def _changed_results(
        self, base: Trial, head: Trial, oracles: Collection[str]
    ) -> Iterator[Failure]:
        """Yield the first difference. The later ones would mostly follow from it."""
        is_invalid = head.label.validity == "invalid"
        for oracle, label, write, name in () if is_invalid else self._scripts(base, head, oracles):
            head.oracle = oracle
            if found := self._difference(base, head, write, name):
                yield replace(found, symptom=f"{label} {found.symptom}".strip())
                return

    def _difference(self, base: Trial, head: Trial, write: _Write, name: str) -> Failure | None:
        if any(x.run(write(x, x.program), self.backend).drew_random_numbers for x in (base, head)):
            write = partial(_seeded, write)
        old, new = (write(each, each.program) for each in (base, head))
        before, now = base.run(old, self.backend), head.run(new, self.backend)
        if name not in before.values or name not in now.values:
            return None
        expected, dtype = before.values[name], coarsest_dtype(head.program)
        beyond = partial(difference, now.values[name], expected, dtype, dtypes=True)
        if (found := beyond(0)) and found.is_numeric:
            # The lesser noise, so that a side that has become unstable cannot excuse itself.
            sides = (base, head)
            found = beyond(
                min(precision.noise(x, self.backend, partial(write, x), name) for x in sides)
            )
        # Chance, as in memory that is not initialized, makes even one version differ from itself.
        again = found and base.workers.run(old, self.backend).values.get(name, [])
        if not found or difference(again or [], expected, dtype):
            return None
        texts = found.side(found.expected), found.side(found.actual)
        return self._changed(head, found.symptom, texts, new, found.assertion(name))


def _own(trial: Trial, program: Program) -> Script:
    is_plain = program is trial.program and not invariant(trial.api)
    return trial.script if is_plain else comparable(program, trial.catalog)


def _through(entry: str, trial: Trial, program: Program) -> Script:
    return entry_script(trial, entry, program)


def _with_models(trial: Trial, program: Program) -> Script:
    return model_script(program, trial.catalog)


def _state(trial: Trial, program: Program) -> Script:
    return state_script(program, trial.catalog) or trial.script


def _seeded(write: _Write, trial: Trial, program: Program) -> Script:
    return seeded(write(trial, program))


def _is_accident_of_the_machine(error: Error) -> bool:
    return is_environment(error) or error.type == "MemoryError" or error.stage == "setup"
