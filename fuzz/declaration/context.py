"""One pass over a case's arguments, which either judges them or makes them valid."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from corpus.api import Api
from corpus.failure import Label
from corpus.values import Address, Arguments, Value

if TYPE_CHECKING:
    from fuzz.declaration.domains import Domain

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


class Context:
    """Gives a declaration's lambdas the other arguments (`c.axis`) and named sizes (`c.B`).

    Arguments are settled on first use, so the order of a declaration hardly matters. With `rng`,
    settling repairs an argument, or draws it if it is required or `fresh`; without, it only judges.
    """

    def __init__(
        self,
        api: Api,
        domains: Mapping[str, "Domain"],
        arguments: Arguments,
        settings: Arguments,
        *,
        rng: random.Random | None = None,
        fresh: Collection[str] = (),
        pinned: Collection[str] = (),
        sizes: Sizes | None = None,
        hidden: Collection[str] | None = None,
        call_address: Address = ("call",),
    ) -> None:
        self.api = api
        self.arguments = dict(arguments)
        self.settings = settings
        self.rng = rng or _NO_RANDOMNESS
        self.sizes: Sizes = dict(sizes or {})
        # The sizes to make unknown in symbolic shapes; None leaves those shapes as they are.
        self.hidden = hidden
        # Of the arguments that are not valid.
        self.labels: dict[str, Label] = {}
        # For each axis argument, the rank that it counts in.
        self.axis_ranks: dict[str, int] = {}
        # The dtype of the first float tensor, which later ones tend to share.
        self.float_dtype: str | None = None
        # The parameters that a declaration's lambdas have asked for.
        self.read: set[str] = set()
        self.current = ""
        self.address: Address = ()
        self._domains, self._fresh, self._pinned = domains, fresh, pinned
        self._repairing = rng is not None
        self._call_address = call_address
        self._started: set[str] = set()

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
        for parameter in self._domains:
            if name not in self.sizes:
                self.resolve(parameter)
        return self.sizes[name]

    @property
    def channels_first(self) -> bool:
        chosen = self["data_format"] or self.settings.get("image_data_format")
        return bool(chosen == "channels_first")

    def get(self, value: Lazy[V]) -> V:
        return value(self) if callable(value) else value

    @contextmanager
    def inside(self, key: str | int) -> Iterator[None]:
        """Descend into a list or an object, so that its tensors find their own data."""
        outer, self.address = self.address, (*self.address, key)
        try:
            yield
        finally:
            self.address = outer

    def resolve_all(self) -> "Context":
        for name in self._domains:
            self.resolve(name)
        return self

    def focus(self, name: str) -> None:
        section = self.api.section_of(name)
        self.current = name
        self.address = (*(self._call_address if section == "call" else (section,)), name)

    def resolve(self, name: str) -> None:
        if name in self._started or name not in self._domains:
            return
        self._started.add(name)
        outer = self.current, self.address
        self.focus(name)
        try:
            if self._repairing and name not in self._pinned:
                self._repair(name, self._domains[name])
            label = self._judge(name, self._domains[name])
        except NONSENSE:
            if self._repairing and worst(self.labels.values()).validity == "valid":
                raise  # The arguments so far make sense, so the declaration is at fault.
            label = UNKNOWN
        finally:
            self.current, self.address = outer
        if label.validity != "valid":
            self.labels[name] = Label(label.validity, f"{name}: {label.rule}".strip(": "))

    def _judge(self, name: str, domain: "Domain") -> Label:
        default: Value = self.api.parameters[name].default
        value = self.arguments.get(name, default)
        if self.api.parameters[name].required:
            return domain.judge(value, self)
        if value is None and default is None and not domain.is_needed(self):
            return VALID
        label = domain.judge(value, self)
        is_default = type(value) is type(default) and value == default
        return VALID if is_default and label.validity == "unknown" else label

    def _repair(self, name: str, domain: "Domain") -> None:
        if name in self._fresh:
            self.arguments[name] = domain.draw(self)
        elif self.arguments.get(name) is not None:
            try:
                self.arguments[name] = domain.repair(self.arguments[name], self)
            except NONSENSE:  # It has another form altogether, as after a cross-over.
                del self.arguments[name]
                self.arguments[name] = domain.draw(self)
        elif (self.api.parameters[name].required and name not in self.arguments) or (
            self._judge(name, domain).validity != "valid"
        ):
            self.arguments[name] = domain.draw(self)
