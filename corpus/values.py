"""A case: one small Keras program, held as data.

A value is a scalar, a list, tuple or dict of values, a `Tensor`, a `Function` or an `Object`.
Nothing is changed in place: `put` and `drop` return a new case.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

Value: TypeAlias = Any
Arguments: TypeAlias = dict[str, Value]
Shape: TypeAlias = tuple[int, ...]
# The keys that lead from a case to one of its values, such as ("call", "inputs", 0).
Address: TypeAlias = tuple[str | int, ...]


@dataclass(frozen=True)
class Tensor:
    shape: Shape
    dtype: str = "float32"
    values: tuple[Any, ...] | None = None
    fill: str | None = None
    static: tuple[int | None, ...] | None = None
    keras_mask: "Tensor | None" = None

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_float(self) -> bool:
        return "float" in self.dtype

    @property
    def symbolic_shape(self) -> tuple[int | None, ...]:
        return self.shape if self.static is None else self.static


@dataclass(frozen=True)
class Function:
    name: str


@dataclass(frozen=True)
class Object:
    name: str
    init: Arguments = field(default_factory=dict)


@dataclass(frozen=True)
class Case:
    target: str
    init: Arguments = field(default_factory=dict)
    call: Arguments = field(default_factory=dict)
    prepare: Arguments = field(default_factory=dict)
    then: list[Arguments] = field(default_factory=list)
    chain: list[Object] = field(default_factory=list)
    train: Arguments = field(default_factory=dict)
    settings: Arguments = field(default_factory=dict)

    @property
    def arguments(self) -> Arguments:
        """Everything that the target is given up to its first call, by parameter name."""
        return {**self.call, **self.prepare, **self.init}

    @property
    def calls(self) -> list[Arguments]:
        return [self.call, *self.then]

    @property
    def is_model(self) -> bool:
        return bool(self.chain or self.train)


SECTIONS = ("settings", "init", "prepare", "call", "then", "chain", "train")


def children(value: Value) -> dict[Any, Value]:
    """Return what `value` directly holds, by key. A tensor holds its mask."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if isinstance(value, Object):
        return value.init
    if isinstance(value, Case):
        return {section: getattr(value, section) for section in SECTIONS}
    if isinstance(value, Tensor) and value.keras_mask:
        return {"keras_mask": value.keras_mask}
    return {}


def _with_children(value: Value, new: dict[Any, Value]) -> Value:
    if isinstance(value, dict):
        return new
    if isinstance(value, list | tuple):
        return type(value)(new.values())
    if isinstance(value, Object):
        return replace(value, init=new)
    if isinstance(value, Tensor):
        return replace(value, keras_mask=new.get("keras_mask"))
    return replace(value, **new)


def walk(value: Value, address: Address = ()) -> Iterator[tuple[Address, Value]]:
    """Yield everything inside `value`, containers before their contents."""
    for key, child in children(value).items():
        yield (*address, key), child
        yield from walk(child, (*address, key))


def tensors(value: Value) -> dict[Address, Tensor]:
    """Return the tensors in `value`, carried masks included."""
    found = {address: child for address, child in walk(value) if isinstance(child, Tensor)}
    return {(): value, **found} if isinstance(value, Tensor) else found


def put(value: Value, address: Address, new: Value) -> Value:
    if not address:
        return new
    held = children(value)
    return _with_children(value, {**held, address[0]: put(held.get(address[0]), address[1:], new)})


def drop(value: Value, address: Address) -> Value:
    held = dict(children(value))
    if len(address) == 1:
        del held[address[0]]
    else:
        held[address[0]] = drop(held[address[0]], address[1:])
    return _with_children(value, held)


def map_tensors(
    value: Value, change: Callable[[Address, Tensor], Value], address: Address = ()
) -> Value:
    """Replace each tensor in `value`. A carried mask is changed before the tensor that has it."""
    if held := children(value):
        changed = {key: map_tensors(child, change, (*address, key)) for key, child in held.items()}
        value = _with_children(value, changed)
    return change(address, value) if isinstance(value, Tensor) else value


def dotted(address: Address) -> str:
    return ".".join(map(str, address))
