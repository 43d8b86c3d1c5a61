"""The values that a program's steps take, and how to reach and change those inside one.

A value is a scalar, a list, tuple or dict of values, or an instance of a class below.
Nothing is changed in place: `put` and `drop` return a copy.
"""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias, TypeVar

Value: TypeAlias = Any
Arguments: TypeAlias = dict[str, Value]
Shape: TypeAlias = tuple[int, ...]
# The keys that lead to a value. In a program, (2, "inputs", 0) is in the arguments of step 2.
Address: TypeAlias = tuple[str | int, ...]
V = TypeVar("V")


class Node:
    """Something other than a collection that holds values."""

    def children(self) -> dict[Any, Value]:
        raise NotImplementedError

    def with_children(self, new: dict[Any, Value]) -> Self:
        raise NotImplementedError


@dataclass(frozen=True)
class Tensor(Node):
    shape: Shape
    dtype: str = "float32"
    values: tuple[Any, ...] | None = None
    fill: str | None = None
    static: tuple[int | None, ...] | None = None
    keras_mask: "Tensor | None" = None
    # Where it was first written, such as "call.x". That seeds its data, which so moves with it.
    place: str = field(default="", compare=False, repr=False)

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

    def children(self) -> dict[Any, Value]:
        return {"keras_mask": self.keras_mask} if self.keras_mask else {}

    def with_children(self, new: dict[Any, Value]) -> Self:
        return replace(self, keras_mask=new.get("keras_mask"))


@dataclass(frozen=True)
class Function:
    name: str


@dataclass(frozen=True)
class Object(Node):
    name: str
    init: Arguments = field(default_factory=dict)

    def children(self) -> dict[Any, Value]:
        return self.init

    def with_children(self, new: dict[Any, Value]) -> Self:
        return replace(self, init=new)


@dataclass(frozen=True)
class Ref:
    """The result of an earlier step. `path` leads into a nested one, or to an attribute."""

    name: str
    path: Address = ()


@dataclass(frozen=True)
class File:
    """A file in a new temporary folder, so it holds only what the program itself has saved."""

    name: str


_SEQUENCES = (list, tuple)
_HOLDERS = (dict, Node, *_SEQUENCES)


def children(value: Value) -> dict[Any, Value]:
    """Return what `value` directly holds, by key."""
    if isinstance(value, dict):
        return value
    if isinstance(value, Node):
        return value.children()
    return dict(enumerate(value)) if isinstance(value, _SEQUENCES) else {}


def _with_children(value: Value, new: dict[Any, Value]) -> Value:
    if isinstance(value, _SEQUENCES):
        return type(value)(new.values())
    return new if isinstance(value, dict) else value.with_children(new)


def walk(value: Value, address: Address = ()) -> Iterator[tuple[Address, Value]]:
    """Yield everything inside `value`, containers before their contents."""
    for key, child in children(value).items():
        yield (*address, key), child
        if isinstance(child, _HOLDERS):
            yield from walk(child, (*address, key))


def find(kind: type[V], value: Value) -> dict[Address, V]:
    """Return every `kind` in `value`, itself included."""
    found: dict[Address, V] = {(): value} if isinstance(value, kind) else {}
    _collect(kind, value, (), found)
    return found


def _collect(kind: type[V], value: Value, address: Address, found: dict[Address, V]) -> None:
    """This is the hottest code in a search, and a filter over `walk` takes three times as long."""
    for key, child in children(value).items():
        if isinstance(child, kind):
            found[*address, key] = child
        if isinstance(child, _HOLDERS):
            _collect(kind, child, (*address, key), found)


def tensors(value: Value) -> dict[Address, Tensor]:
    """Return the tensors in `value`, carried masks included."""
    return find(Tensor, value)


def is_mask(address: Address) -> bool:
    return any(str(key).endswith("mask") for key in address)


def put(value: V, address: Address, new: Value) -> V:
    if address:
        held, key = children(value), address[0]
        new = _with_children(value, {**held, key: put(held.get(key), address[1:], new)})
    return new  # type: ignore[no-any-return]


def drop(value: V, address: Address) -> V:
    held = dict(children(value))
    if len(address) == 1:
        del held[address[0]]
    else:
        held[address[0]] = drop(held[address[0]], address[1:])
    return _with_children(value, held)  # type: ignore[no-any-return]


def map_each(
    kind: type[Any], value: V, change: Callable[[Address, Any], Value], address: Address = ()
) -> V:
    """Replace each `kind` in `value`. What one holds is changed before it."""
    if held := children(value):
        visited = (kind, *_HOLDERS)
        new = {
            key: map_each(kind, x, change, (*address, key)) if isinstance(x, visited) else x
            for key, x in held.items()
        }
        if any(map(operator.is_not, new.values(), held.values())):
            value = _with_children(value, new)
    return change(address, value) if isinstance(value, kind) else value


def map_tensors(value: V, change: Callable[[Address, Tensor], Value]) -> V:
    return map_each(Tensor, value, change)


def dotted(address: Address) -> str:
    return ".".join(map(str, address))


def placed(value: V, *address: str | int) -> V:
    """Give each tensor that has no place yet the one that it has below `address`."""

    def with_place(at: Address, x: Tensor) -> Tensor:
        return x if x.place else replace(x, place=dotted(at))

    return map_each(Tensor, value, with_place, address)
