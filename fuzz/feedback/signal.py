"""What is unusual about a case's arguments, and what a campaign has seen so far."""

import itertools
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from corpus.api import Api
from corpus.data import INTEGERS, Array, array
from corpus.failure import Label
from corpus.values import Address, Case, Function, Object, Tensor, Value, tensors, walk

# Pairs are hashed into a table of this size for each target, so memory stays flat all night.
_PAIR_SLOTS = 1 << 14


def _shape_traits(tensor: Tensor) -> Iterator[str]:
    yield from (f"rank>={rank}" for rank in range(2, min(tensor.rank, 5) + 1))
    flags = {"scalar": not tensor.rank, "size 1": 1 in tensor.shape, "several": tensor.size > 1}
    yield from (trait for trait, holds in flags.items() if holds)


def data_traits(tensor: Tensor, address: Address) -> Iterator[str]:
    is_plain = tensor.values is None and tensor.fill is None
    if is_plain or tensor.dtype in ("string", "complex64") or not tensor.size:
        return
    data = array(tensor, address).astype(float).ravel()
    size = np.abs(data[np.isfinite(data)])
    flags = {
        "zero": (data == 0).any(),
        "all zero": (data == 0).all(),
        "negative": (data < 0).any(),
        "ties": len(set(data.tolist())) < data.size,
        "nan": np.isnan(data).any(),
        "infinite": np.isinf(data).any(),
        "large": (size > 16).any(),
        "tiny": ((size > 0) & (size < 1e-3)).any(),
    }
    yield from (trait for trait, holds in flags.items() if holds)


def _tensor_traits(tensor: Tensor, address: Address) -> Iterator[tuple[str, str]]:
    yield from (("shape", trait) for trait in _shape_traits(tensor))
    yield from (("data", trait) for trait in data_traits(tensor, address))
    if tensor.dtype != "float32" and not any(str(key).endswith("mask") for key in address):
        is_half = tensor.dtype in ("float16", "bfloat16")
        yield (
            "dtype",
            "half" if is_half else "integer" if tensor.dtype in INTEGERS else tensor.dtype,
        )
    if tensor.static and None in tensor.static:
        yield "tensor", "unknown size"


def _value_traits(value: Value) -> Iterator[str]:
    if isinstance(value, Function | Object):
        yield value.name.rpartition(".")[2]
    elif isinstance(value, list | tuple):
        yield "sequence"
    elif type(value) in (int, float):
        flags = {"negative": value < 0, "zero": value == 0, "above 1": value > 1}
        yield from (trait for trait, holds in flags.items() if holds)
    elif not isinstance(value, dict):
        yield "half" if "float16" in str(value) else str(value)


def _traits(case: Case, api: Api) -> Iterator[tuple[str, str, str]]:
    """Yield (argument, aspect, trait). A plainer case has a subset of the traits."""
    for address, value in walk(case):
        name = next((key for key in reversed(address) if isinstance(key, str)), "")
        if len(address) == 1:
            if value and name in ("then", "chain", "train"):
                yield name, name, "given"
            continue
        parameter = api.parameters.get(name)
        if parameter and not isinstance(value, Tensor) and repr(value) == repr(parameter.default):
            continue
        if address[-1] == name and not (parameter and parameter.required):
            yield name, name, "given"
        if isinstance(value, Tensor):
            yield from ((name, *each) for each in _tensor_traits(value, address))
        else:
            yield from ((name, name, trait) for trait in _value_traits(value))
    if len({tensor.shape for tensor in tensors(case.call).values()}) > 1:
        yield "", "shape", "unequal"


def traits(case: Case, api: Api) -> frozenset[str]:
    """Return traits such as "axis: negative". Tensors go unnamed, so siblings can be compared."""
    return frozenset(f"{aspect}: {trait}" for _, aspect, trait in _traits(case, api))


def _has_equal_operands(case: Case) -> bool:
    filled = [(at, x) for at, x in tensors(case).items() if x.is_float and x.fill]
    return len({array(x, at).tobytes() for at, x in filled}) < len(filled)


def classes(case: Case, api: Api) -> list[int]:
    """Return a number for each of the case's argument classes."""
    names = {" ".join(trait) for trait in _traits(case, api)}
    names |= {"", "equal operands" * _has_equal_operands(case)}
    return sorted(zlib.crc32(each.encode()) for each in names)


def paired_with(name: str, numbers: list[int]) -> list[int]:
    """Return the slots of these classes, each paired with a broken rule or an oracle."""
    salt = zlib.crc32(name.encode())
    return [(salt ^ number) % _PAIR_SLOTS for number in numbers]


def pairs(case: Case, api: Api, label: Label) -> list[int]:
    """Return the slots of the case's argument classes, and of each pair of them."""
    numbers = classes(case, api)
    if label.validity == "invalid":  # What else such a case holds hardly matters.
        return paired_with(label.rule, numbers)
    return [
        (a * 40503 ^ b) % _PAIR_SLOTS
        for a, b in itertools.combinations_with_replacement(numbers, 2)
    ]


@dataclass
class Seen:
    """The edges reached, and by target the pairs of argument classes really run."""

    edges: set[int] = field(default_factory=set)
    pairs: dict[str, Array] = field(default_factory=dict)

    def _table(self, target: str) -> Array:
        return self.pairs.setdefault(target, np.zeros(_PAIR_SLOTS, bool))

    def count_new_pairs(self, target: str, slots: list[int]) -> int:
        return int(np.count_nonzero(~self._table(target)[slots]))

    def add_pairs(self, target: str, slots: list[int]) -> None:
        self._table(target)[slots] = True

    def of(self, targets: Iterable[str]) -> "Seen":
        """Return a copy with only these targets' pairs."""
        return Seen(set(self.edges), {name: self._table(name).copy() for name in targets})

    def update(self, other: "Seen") -> None:
        self.edges |= other.edges
        for target, table in other.pairs.items():
            self._table(target)[table] = True
