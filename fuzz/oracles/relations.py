"""What an oracle can state of its sides. How values are compared is said here, once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, TypeAlias

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error, Leaf, Symptom
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.oracles.comparison import Difference, difference, scale
from kerasfuzz.fuzz.oracles.rounding import beyond_rounding
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain
from kerasfuzz.fuzz.oracles.trial import Trial

# What fails in one of these has failed in the program itself, and is for `errors` to judge.
_PLAIN_STAGES = ("setup", "init", "symbolic", "weights", "prepare", "call")


@dataclass(frozen=True)
class Breach:
    """What a backend did, what it should have done, and the lines with which a repro tells."""

    symptom: Symptom
    actual: str
    expected: str
    assertion: str = ""
    _: KW_ONLY
    error: Error | None = None
    # Each of these says more than the relation does, where it is given.
    headline: str = ""
    repro: Script | None = None
    witnesses: tuple[str, ...] = ()
    # As in a `Failure`.
    leaves: tuple[Leaf, Leaf] | None = None
    detail: tuple[str, ...] = ()
    is_undecided: bool = False

    @classmethod
    def of(cls, found: Difference, lead: str, evidence: str, *variables: str) -> "Breach":
        """`variables` hold the two in the repro. Without a second, its values are written out."""
        actual = f"{lead[:1].upper()}{lead[1:]} {found.side(found.actual)}".strip()
        expected = f"{found.side(found.expected)}, as {evidence}."
        return cls(
            found.symptom, actual, expected, found.assertion(*variables), leaves=found.leaves
        )


Breaches: TypeAlias = dict[str, Breach]


@dataclass(frozen=True)
class Relation:
    """The side runs. The other kinds of relation ask for more than that."""

    side: Side
    _: KW_ONLY
    kind: str = "wrong-value"
    # The kind if the side raises, where that is another.
    error_kind: str = ""
    # The backends on which it must hold. By default, those that run the program's plain steps.
    on: Collection[str] | None = None
    # It counts only on a backend on which this one holds.
    provided: "Relation | None" = None
    # Whether an error that Keras raises on purpose will do.
    may_refuse: bool = False

    # The rest is for the report. `way` completes "the result ...", and `wanted` answers an error.
    way: str = ""
    option: str = ""
    wanted: str = ""
    headline: str = ""
    repro: Script | None = None
    # What to blame, if not the trial's own call, and the method of it that is likeliest at fault.
    call: Call | None = None
    method: str = ""
    witnesses: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    causes: tuple[str, ...] = ()

    # Whether a campaign lets one backend speak for the others.
    is_sampled = False

    def sides(self, backend: str) -> list[Side]:
        """Return those that are sure to be run."""
        return [self.side]

    def breaches(self, looks: Sequence[Look]) -> Breaches:
        return {look.backend: found for look in looks if (found := self.breach(look))}

    def breach(self, look: Look) -> Breach | None:
        if not (error := look.outcome(self.side).error):
            return self.compare(look)
        if error.is_ours:
            look.skip("a line of our own raises")
        elif error.is_death or self.minds(error):
            wanted = self.wanted or f"It works {self.way}, as it does in a plain call."
            is_plain = error.is_death and not self.way
            wanted = "A result, or a Python exception." if is_plain else wanted
            return Breach(
                Symptom.ERROR, error.headline, wanted, self._conversion(error), error=error
            )
        else:
            look.skip("Keras refuses it" if error.deliberate else "an error does not count here")
        return None

    def _conversion(self, error: Error) -> str:
        """A worker reads each result, so a repro must too if that is what raises."""
        is_last = error.stage == self.side.run.statements[-1].stage
        is_read = is_last and [x.function for x in error.frames[:1]] == ["convert_to_numpy"]
        reading = f"keras.tree.map_structure(keras.ops.convert_to_numpy, {self.side.variable})"
        return reading if is_read else ""

    def minds(self, error: Error) -> bool:
        return not (self.may_refuse and error.deliberate)

    def compare(self, look: Look) -> Breach | None:
        return None


@dataclass(frozen=True)
class _Compared(Relation):
    _: KW_ONLY
    # False if nothing promises that the side runs.
    must_run: bool = True

    is_sampled = True

    def minds(self, error: Error) -> bool:
        return self.must_run and error.stage not in _PLAIN_STAGES and super().minds(error)


@dataclass(frozen=True)
class Equal(_Compared):
    """The side gives what another does but for rounding, or else just these values."""

    equals: Side | Sequence[Leaf]
    _: KW_ONLY
    # Without `values`, only the shapes count.
    values: bool = True
    dtypes: bool = False
    # Allowed on top of rounding, relative to the larger of the result and 1.
    bound: float = 0.0
    # The side whose rounding is measured, if not the plain one.
    rounding: Side | None = None
    # Both sides run the same code on the same data, so no noise of rounding is measured.
    is_a_rerun: bool = False

    # `says` leads the actual result, and `evidence` completes "as ...".
    says: str = ""
    evidence: str = "the plain call gives"
    symptom: Symptom | None = None
    # What the repro calls the two, if not by the side's variable and "expected".
    variables: tuple[str, ...] = ()

    def sides(self, backend: str) -> list[Side]:
        return [self.side, self.equals] if isinstance(self.equals, Side) else [self.side]

    def _difference(self, look: Look) -> Difference | None:
        actual, other = look(self.side), self.equals
        if not isinstance(other, Side):
            return difference(actual, other, dtypes=self.dtypes)
        if not (expected := look(other)):
            look.skip("there is nothing to compare with")
            return None
        sizes = (scale(leaf.numbers) for leaf in expected if leaf.is_inexact)
        slack = self.bound * max([1.0, *sizes])
        dtype = look.trial.precision
        if self.is_a_rerun:
            return difference(actual, expected, dtype)
        return beyond_rounding(
            lambda noise: difference(actual, expected, dtype, slack + noise, values=self.values),
            self.rounding or plain(look.trial),
            look,
        )

    def compare(self, look: Look) -> Breach | None:
        if not (found := self._difference(look)):
            return None
        other = ["expected"] if isinstance(self.equals, Side) else []
        variables = self.variables or (self.side.variable, *other)
        lead = ", ".join(filter(None, (self.way, self.says)))
        lead += ":" if lead and not self.says else ""
        breach = Breach.of(found, lead, self.evidence, *variables)
        return replace(breach, symptom=self.symptom or breach.symptom)


@dataclass(frozen=True)
class Holds(_Compared):
    """The side's result passes a test that is no comparison of values."""

    test: Callable[[Leaves, Look], Breach | None]

    def compare(self, look: Look) -> Breach | None:
        return self.test(look(self.side), look)


def repeats(trial: Trial, script: Script, way: str, values: bool = True, **options: Any) -> Equal:
    """The script's `actual` is the plain result, as far as any second call must repeat that."""
    values = values and trial.has_one_answer
    return Equal(Side(script, "actual"), plain(trial), way=way, values=values, **options)
