"""What running a script gave, and a failure: one broken promise, seen on one program."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import Array, narrowed
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.traces import Trace
from kerasfuzz.corpus.traits import Trait

DEADLY = ("crash", "hang")
# After one of these, nothing that is computed on that backend can be trusted.
SPOILING = ("wrong-value", "static-shape")
# In rank order.
MEANINGS = {
    "crash": "The process dies.",
    "hang": "It never answers.",
    "wrong-value": "A result differs from other backends', a reference or an equivalent call.",
    "wrong-gradient": "The backward pass fails, is not finite, or disagrees.",
    "roundtrip": "A config, or saving and loading, fails or changes what it does.",
    "backend-error": "Valid input raises.",
    "compiled": "It works eagerly, but not alike in a model, in a graph or under jit.",
    "batch": "A result depends on the batch size, or a short last batch fails.",
    "static-shape": "The symbolic shape contradicts the real one.",
    "static-dtype": "The symbolic dtype contradicts the real one.",
    "accepted-invalid": "One backend refuses invalid input, and another answers.",
    "leak": "Invalid or doubtful input dies in a backend, or in an accidental Python error.",
}
KINDS = tuple(MEANINGS)


class Symptom(StrEnum):
    ERROR = "error"
    ACCEPTED = "accepted"
    STRUCTURE = "structure"
    SHAPE = "shape"
    DTYPE = "dtype"
    VALUE = "value"
    NOT_FINITE = "not finite"
    OVERFLOW = "overflow"
    OUT_OF_RANGE = "out of range"
    INPUT_OVERWRITTEN = "input overwritten"
    MASK_DROPPED = "mask dropped"
    LOST_ARGUMENT = "lost argument"
    SEED = "seed"
    ITERATIONS = "iterations"
    LOGGED_LOSS = "logged loss"
    BROKEN_PROMISE = "broken promise"

    @property
    def is_numeric(self) -> bool:
        return self in (Symptom.VALUE, Symptom.NOT_FINITE)

    @property
    def is_of_the_layout(self) -> bool:
        return self in (Symptom.SHAPE, Symptom.STRUCTURE)


Validity: TypeAlias = Literal["valid", "invalid", "unknown"]

# The stage of the lines that an oracle adds for its own ends.
OWN_STAGE = "oracle"

_ASPECTS = {
    "": "has a value that is not allowed",
    "range": "is out of range",
    "repeated": "repeats an axis",
    "values": "holds a value out of range",
    "keys": "lacks a key",
}


@dataclass(frozen=True)
class Label:
    """What the declarations say of a program, and the rule that it breaks or may break."""

    validity: Validity
    # The rule: an aspect, such as "shape", of one argument, or a named relation between several.
    aspect: str = ""
    argument: str = ""
    relation: str = ""
    # Whether a later call on the same object breaks it, and not the first.
    is_later: bool = False
    # How many rules the program breaks, or may break, in all.
    objections: int = field(default=0, compare=False)

    @property
    def subject(self) -> str:
        return self.argument or self.relation

    @property
    def rule(self) -> str:
        """The rule as a report holds it, such as "later mask: shape"."""
        rule = ": ".join(filter(None, (self.subject, self.aspect)))
        return f"later {rule}" if self.is_later else rule

    @classmethod
    def from_report(cls, validity: Validity, rule: str) -> "Label":
        subject, _, aspect = rule.removeprefix("later ").partition(": ")
        argument, relation = ("", subject) if " " in subject else (subject, "")
        return cls(validity, aspect, argument, relation, rule.startswith("later "))

    @property
    def in_words(self) -> str:
        when = " in a later call" if self.is_later else ""
        if self.relation:
            return f"against the rule '{self.relation}'{when}"
        subject = "the data for `adapt`" if self.argument == "adapt" else f"`{self.argument}`"
        return f"{subject} {_ASPECTS.get(self.aspect, f'has the wrong {self.aspect}')}{when}"


@dataclass(frozen=True)
class Error:
    type: str
    message: str
    stage: str
    # The frames in Keras, a plug-in backend or the user's code, outermost first.
    frames: tuple[Site, ...] = ()
    # Whether the innermost frame of all is a `raise` in that code, not an accident or a backend.
    deliberate: bool = False
    traceback: str = ""
    # Of the process that raised it, if that had imported Keras.
    keras_version: str = ""

    @property
    def is_death(self) -> bool:
        return self.type.lower() in DEADLY

    @property
    def is_ours(self) -> bool:
        """Whether it comes from a line that is no part of the program, and so is no finding."""
        return self.stage in (OWN_STAGE, "weights")

    @property
    def text(self) -> str:
        return f"{self.type}: {' '.join(self.message.split())}"

    @property
    def headline(self) -> str:
        return self.text[:300].strip(": ")


@dataclass(frozen=True)
class Leaf:
    """One tensor of a result. A symbolic one has no data."""

    shape: tuple[int | None, ...]
    dtype: str
    data: Array | None = None
    # The subscripts that reach it in a nested result, such as "[1]".
    path: str = ""

    def fits(self, real: "Leaf") -> bool:
        """Say whether this symbolic shape allows the real one."""
        return len(self.shape) == len(real.shape) and all(
            size in (None, actual) for size, actual in zip(self.shape, real.shape, strict=True)
        )

    def has_dtype_of(self, other: "Leaf") -> bool:
        """A Python number takes the dtype of whatever it meets."""
        dtypes = {narrowed(self.dtype), narrowed(other.dtype)}
        return "python" in dtypes or len(dtypes) == 1

    @property
    def is_inexact(self) -> bool:
        return self.data is not None and (self.data.dtype.kind in "fc" or "float" in self.dtype)

    @property
    def numbers(self) -> Array:
        assert self.data is not None
        return self.data.astype(complex if self.data.dtype.kind == "c" else float)

    @property
    def is_finite(self) -> bool:
        return not self.is_inexact or bool(np.isfinite(self.numbers).all())


@dataclass(frozen=True)
class Outcome:
    """What one script gave on one backend. `values` has the variables set before any error."""

    values: dict[str, list[Leaf]] = field(default_factory=dict)
    error: Error | None = None
    # Two rows: the edges that it took, and how often it took each.
    hits: Array = field(default_factory=lambda: np.zeros((2, 0), np.int64), compare=False)
    drew_random_numbers: bool = False
    has_weights: bool = False
    # Of the functions that the run was asked to watch.
    trace: Trace = field(default_factory=Trace)

    @cached_property
    def edges(self) -> frozenset[int]:
        return frozenset(self.hits[0].tolist())


@dataclass(frozen=True)
class Repro:
    """A script, and the statements that make it exit 1 while the symptom is there."""

    backend: str
    script: Script
    assertion: str = ""
    # Whether a `raise` of Keras's own is the right answer, as it is to invalid input.
    allows_refusal: bool = False


@dataclass(frozen=True)
class Failure:
    program: Program
    # The call to blame, with the tensors that it was given.
    call: Call
    kind: str
    oracle: str
    backends: tuple[str, ...]
    label: Label
    symptom: Symptom
    actual: str
    expected: str
    repro: Repro
    # By backend: what it raised, or a line that says what it gave.
    results: dict[str, Error | str] = field(default_factory=dict)
    # The backends that had to run to show it, beside those at fault.
    witnesses: tuple[str, ...] = ()
    # The backends differ, and nothing says which is right. `backends` then holds every side.
    is_undecided: bool = False
    notes: tuple[str, ...] = ()
    # For its title, if the oracle has words of its own: the second way of computing a result,
    # such as "when called statelessly", or all that is wrong, such as "ignores its seed".
    way: str = ""
    headline: str = ""
    # The argument of a model's method that `way` speaks of.
    option: str = ""
    # The target's own code for what failed, such as its `get_config`.
    site: Site | None = None
    traits: frozenset[Trait] = frozenset()
    # Once it is minimized: the arguments of `call` of which nothing was seen to matter.
    idle_arguments: frozenset[str] = frozenset()
    # What tells it from others of its symptom: the classes of a stated and a real dtype, or what
    # `diff` has seen change.
    detail: tuple[str, ...] = ()
    # The part of the result that is wrong, and what that should be.
    leaves: tuple[Leaf, Leaf] | None = field(default=None, compare=False)
    # For a mode that sorts failures its own way: its heading, and the texts that name the cause.
    category: str = ""
    causes: tuple[str, ...] = ()
    # The line to look at, if the mode knows better than the traceback.
    place: Site | None = None

    @property
    def target(self) -> str:
        return self.call.target

    @property
    def symptom_in_words(self) -> str:
        return " for ".join(self.detail) or self.symptom.value

    @property
    def is_death(self) -> bool:
        return self.kind in DEADLY

    @property
    def is_minor(self) -> bool:
        """Whether it is of a symbolic dtype, or of how invalid input is taken."""
        return self.rank >= KINDS.index("static-dtype")

    @property
    def rank(self) -> int:
        return KINDS.index(self.kind)

    @property
    def errors(self) -> list[Error]:
        """What was raised on the backends at fault."""
        results = (self.results.get(backend) for backend in self.backends)
        return [result for result in results if isinstance(result, Error)]


def is_refused_late(outcome: Outcome, label: Label) -> bool:
    """Say whether Keras stops only the real call, though the symbolic one could have told."""
    is_of_the_data = label.aspect == "values" or label.is_later
    is_refused = outcome.error and outcome.error.deliberate and outcome.error.stage == "call"
    return bool(is_refused and outcome.values.get("symbolic") and not is_of_the_data)
