"""All that is known of one API, beside its signature."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration.context import Context, Lazy
from kerasfuzz.fuzz.declaration.domains import Domain

Condition: TypeAlias = Callable[[Context], object]
# What a formula computes with: float64 arrays, plain numbers, and lists of those.
Numbers: TypeAlias = Any
Computation: TypeAlias = Callable[..., Any]


@dataclass(frozen=True)
class Declaration:
    domains: Mapping[str, Domain] = field(default_factory=dict)
    # What must hold between arguments, by name. A call that breaks one is invalid.
    rules: Mapping[str, Condition] = field(default_factory=dict)
    # Where Keras's documentation is silent, by name. A call for which one is true is unknown.
    unsure: Mapping[str, Condition] = field(default_factory=dict)
    # Free sizes that this target nevertheless fixes at its first call.
    fixed: Lazy[Collection[str]] = ()


class Formula:
    """Functions of NumPy that give what an API documents. A repro prints their source.

    Each is given the arguments that it names, and after the first, the result of the one before.
    It may also name `keras_mask`, the layer's `weights`, and a dict `memory` that its calls share.
    A formula says nothing of a call with an argument that it does not name, or that fails an
    `assert`. The functions of `total` go on from the list of all the calls' results.
    """

    def __init__(
        self, *each: Computation, total: Computation | tuple[Computation, ...] = ()
    ) -> None:
        self.each, self.total = each, total if isinstance(total, tuple) else (total,)


@dataclass(frozen=True)
class Bounds:
    """The range in which a result lies by its definition, whatever the valid input."""

    what: str
    low: float
    high: float = math.inf
    # Rounding may carry a result past a bound, but not past a zero that its sign marks: callers
    # take the root or the logarithm of such a result, or negate it to get a probability.
    is_sign_exact: bool = False


@dataclass(frozen=True)
class Distribution:
    """Each field is one number for all elements, or an array that broadcasts to the result."""

    mean: Numbers
    variance: Numbers
    # At least the true kurtosis, which says how far the variance of a sample may stray.
    kurtosis: Numbers = 3.0
    low: Numbers = -math.inf
    high: Numbers = math.inf
    excludes_high: bool = False


@dataclass(frozen=True)
class Promise:
    """What a callback documents: two expressions in `logs`, `model` and its `held_out` data."""

    headline: str
    # Completes "as ...".
    evidence: str
    actual: str
    expected: str
    before: str = ""

    @property
    def needs_held_out(self) -> bool:
        return "held_out" in self.actual


@dataclass(frozen=True)
class Rule:
    """An intended difference: Keras's maintainers would answer "works as intended"."""

    name: str
    reason: str
    # Whether it means that the feature is not there.
    is_a_lack: bool = False

    def covers(self, *symptoms: Symptom, **limits: Any) -> "Scope":
        return Scope(self, symptoms, **limits)


@dataclass(frozen=True)
class Scope:
    """The failures that a rule excuses. It reaches no further than the rule's reason."""

    rule: Rule
    symptoms: Collection[Symptom]
    # Without any, all are meant.
    oracles: Collection[str] = ()
    backends: Collection[Backend] = ()
    # A pattern for what the backend or Keras has raised.
    says: str = ""
    when: Callable[[Failure], object] = lambda failure: True

    def holds(self, failure: Failure) -> bool:
        return bool(
            failure.symptom in self.symptoms
            and failure.oracle in (self.oracles or [failure.oracle])
            and (not self.backends or Backend(failure.backends[0]).name in self.backends)
            and re.search(self.says, " ".join(error.text for error in failure.errors))
            and self.when(failure)
        )


@dataclass(frozen=True)
class Record:
    """It states what Keras documents. It never aims at a known bug, and never steps around one."""

    declaration: Declaration = field(default_factory=Declaration)
    # What gives the right result: a formula, or the name of a function of NumPy or SciPy.
    reference: Formula | Computation | str | None = None
    # Where several results are right: a function of one, and of the arguments that it names,
    # that is equal for all of them.
    invariant: Computation | None = None
    bounds: Bounds | None = None
    # Of what it draws. The function gets every argument by name.
    distribution: Callable[..., Distribution | None] | None = None
    promise: Callable[[Call], Promise | None] | None = None
    # The other kind of tensor that it takes, on the backends that have that.
    takes: Literal["sparse", "ragged"] | None = None
    # What the shapes of sparse operands must have in common, since those do not broadcast.
    sparse_alike_in: Callable[[Shape], object] = tuple
    acts_only_in_training: bool = False
    takes_symmetric_matrices: bool = False
    # Whether its result tells how its input arrived, as that of `is_tensor` does.
    asks_for_the_form: bool = False
    differences: tuple[Scope, ...] = ()
