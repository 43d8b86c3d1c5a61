"""What running a script gave, and a failure: one broken promise, seen on one case."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from corpus.api import Site
from corpus.data import DTYPES, Array
from corpus.script import Script
from corpus.values import Case, Tensor

# In rank order.
KINDS = (
    "crash",
    "hang",
    "wrong-value",
    "wrong-gradient",
    "roundtrip",
    "backend-error",
    "compiled",
    "batch",
    "static-shape",
    "static-dtype",
    "accepted-invalid",
    "leak",
)

Validity: TypeAlias = Literal["valid", "invalid", "unknown"]


_ASPECTS = {
    "": "has a value that is not allowed",
    "range": "is out of range",
    "repeated": "repeats an axis",
    "values": "holds a value out of range",
    "keys": "lacks a key",
}


def in_words(rule: str) -> str:
    """Say how a rule is broken: "mask: shape" gives "`mask` has the wrong shape"."""
    name, _, aspect = rule.removeprefix("later ").partition(": ")
    when = " in a later call" * rule.startswith("later ")
    if " " in name:
        return f"against the rule '{name}'{when}"
    return f"`{name}` {_ASPECTS.get(aspect, f'has the wrong {aspect}')}{when}"


@dataclass(frozen=True)
class Label:
    """What a declaration says of a case. `rule` is the one that it breaks or is unsure of."""

    validity: Validity
    rule: str = ""
    # How many rules it breaks, or may break, in all.
    objections: int = field(default=0, compare=False)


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

    @property
    def is_death(self) -> bool:
        return self.type in ("Crash", "Hang")

    @property
    def headline(self) -> str:
        return f"{self.type}: {' '.join(self.message.split())}"[:300].strip(": ")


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

    def as_tensor(self) -> Tensor | None:
        """Return a tensor of this shape and dtype, unless it is nested or a size is unknown."""
        shape = tuple(size for size in self.shape if size is not None)
        is_plain = shape == self.shape and self.dtype in DTYPES and not self.path
        return Tensor(shape, self.dtype) if is_plain else None


@dataclass(frozen=True)
class Outcome:
    """What one script gave on one backend. `values` has the variables set before any error."""

    values: dict[str, list[Leaf]] = field(default_factory=dict)
    error: Error | None = None
    edges: frozenset[int] = frozenset()
    drew_random_numbers: bool = False
    has_weights: bool = False


@dataclass(frozen=True)
class Repro:
    """A script, and the statements that make it exit 1 while the symptom is there."""

    backend: str
    script: Script
    assertion: str = ""


@dataclass(frozen=True)
class Failure:
    case: Case
    kind: str
    oracle: str
    # The API to blame. In a chain it may differ from the case's target.
    target: str
    backends: tuple[str, ...]
    label: Label
    # The class of the symptom in a word or two, such as "shape" or "not finite".
    symptom: str
    actual: str
    expected: str
    repro: Repro
    # By backend: what it raised, or a line that says what it gave.
    results: dict[str, Error | str] = field(default_factory=dict)
    # The backends that had to run to show it, beside those at fault.
    witnesses: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # The target's own code for what failed, such as its `get_config`.
    site: Site | None = None
    # What is unusual about the case, such as "axis: negative".
    traits: frozenset[str] = frozenset()

    @property
    def rank(self) -> int:
        return KINDS.index(self.kind)

    @property
    def errors(self) -> list[Error]:
        """What was raised on the backends at fault."""
        results = (self.results.get(backend) for backend in self.backends)
        return [result for result in results if isinstance(result, Error)]
