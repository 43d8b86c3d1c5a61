"""What a declaration's domains and rules can see of the call that they are part of."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Address

VALID, INVALID, UNKNOWN = Label("valid"), Label("invalid"), Label("unknown")

# What a declaration's lambdas raise when an argument that they read makes no sense.
NONSENSE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

V = TypeVar("V")
# A constant, or a function of the other arguments.
Lazy: TypeAlias = V | Callable[["Context"], V]
Sizes: TypeAlias = dict[str, Any]

_NO_RANDOMNESS = random.Random(0)


def worst(labels: Iterable[Label]) -> Label:
    """Return the first invalid label, or else the first unknown one."""
    return min(
        labels, key=lambda x: ("invalid", "unknown", "valid").index(x.validity), default=VALID
    )


class Context(ABC):
    """Gives a declaration's lambdas the other arguments (`c.axis`) and named sizes (`c.B`)."""

    def __init__(
        self,
        call: Call,
        declared: Collection[str],
        rng: random.Random | None,
        sizes: Sizes | None,
        hidden: Collection[str] | None,
    ) -> None:
        self.api, self.arguments, self.settings = call.api, call.arguments, call.settings
        self.rng = rng or _NO_RANDOMNESS
        self.sizes: Sizes = dict(sizes or {})
        # The sizes to make unknown in symbolic shapes; None leaves those shapes as they are.
        self.hidden = hidden
        # For each axis argument, the rank that it counts in.
        self.axis_ranks: dict[str, int] = {}
        # The dtype of the first float tensor, which later ones tend to share.
        self.float_dtype: str | None = None
        # The parameters that a declaration's lambdas have asked for.
        self.read: set[str] = set()
        self.current = ""
        self.address: Address = ()
        self._declared = declared

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, name: str) -> Any:
        if name in self.api.parameters:
            self.read.add(name)
            self.resolve(name)
            return self.arguments.get(name, self.api.parameters[name].default)
        if name[0].islower():
            return None  # A parameter that a sibling API, or another Keras release, has.
        for parameter in self._declared:
            if name not in self.sizes:
                self.resolve(parameter)
        return self.sizes[name]

    @property
    def channels_first(self) -> bool:
        chosen = self["data_format"] or self.settings.get("image_data_format")
        return bool(chosen == "channels_first")

    def get(self, value: Lazy[V]) -> V:
        return value(self) if callable(value) else value

    def bounds(self, value: Lazy[int | tuple[int, int]]) -> tuple[int, int]:
        found: Any = self.get(value)
        return (found, found) if isinstance(found, int) else found

    @contextmanager
    def inside(self, key: str | int) -> Iterator[None]:
        """Descend into a list or an object, so that its tensors get their own places."""
        outer, self.address = self.address, (*self.address, key)
        try:
            yield
        finally:
            self.address = outer

    def focus(self, name: str) -> None:
        self.current = name
        self.address = ("init" if self.api.section_of(name) == "init" else "call", name)

    @abstractmethod
    def resolve(self, name: str) -> None:
        """Make sure that the argument `name` is final, and that the sizes in it are bound."""
