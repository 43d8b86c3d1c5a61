"""What is unusual about a program, as traits such as "axis: negative". Reports store them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import INTEGERS, array
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import (
    Address,
    Function,
    Object,
    Tensor,
    V,
    Value,
    is_mask,
    tensors,
    walk,
)


class Trait(NamedTuple):
    """Tensors go unnamed, so that sibling APIs can be compared."""

    # The name of an argument, or for any tensor "shape", "data", "dtype" or "tensor".
    aspect: str
    value: str

    def __str__(self) -> str:
        return f"{self.aspect}: {self.value}"

    @classmethod
    def given(cls, argument: str) -> "Trait":
        return cls(argument, "given")

    @property
    def is_given(self) -> bool:
        return self.value == "given"

    @property
    def is_of_an_argument(self) -> bool:
        return self.aspect not in ("shape", "data", "dtype", "tensor")

    @property
    def is_of_the_data(self) -> bool:
        return self.aspect in ("shape", "data")


# The structure of a program, in the words that stored reports have for it.
CALLED_AGAIN, COMPOSED, MODELLED = map(Trait.given, ("then", "chain", "train"))
SCALAR, SIZE_ONE, SEVERAL, EMPTY, HIGH_RANK, UNEQUAL_SHAPES = (
    Trait("shape", x) for x in ("scalar", "size 1", "several", "empty", "high rank", "unequal")
)
ZERO, ALL_ZERO, NEGATIVE, TIES, NAN, INFINITE, LARGE, TINY = (
    Trait("data", x)
    for x in ("zero", "all zero", "negative", "ties", "nan", "infinite", "large", "tiny")
)
HALF, INTEGER, BOOLEAN, COMPLEX = (
    Trait("dtype", x) for x in ("half", "integer", "bool", "complex64")
)
MIXED = Trait("dtype", "mixed")
UNKNOWN_SIZE, CARRIED_MASK = Trait("tensor", "unknown size"), Trait.given("keras_mask")
IN_TRAINING, STATEFUL = Trait("training", "True"), Trait("stateful", "True")
PENALIZED_ACTIVITY = Trait.given("activity_regularizer")
NOT_FINITE, FAR_FROM_ONE = {NAN, INFINITE}, {LARGE, TINY}


def _holding(flags: Mapping[V, object]) -> list[V]:
    return [trait for trait, holds in flags.items() if holds]


def _shape_traits(tensor: Tensor) -> list[Trait]:
    ranks = [Trait("shape", f"rank>={rank}") for rank in range(2, min(tensor.rank, 5) + 1)]
    return ranks + _holding(
        {
            SCALAR: not tensor.rank,
            SIZE_ONE: 1 in tensor.shape,
            SEVERAL: tensor.size > 1,
            EMPTY: not tensor.size,
            HIGH_RANK: tensor.rank > 5,
        }
    )


def data_traits(tensor: Tensor) -> list[Trait]:
    is_plain = tensor.values is None and tensor.fill is None
    if is_plain or tensor.dtype in ("string", "complex64") or not tensor.size:
        return []
    data = array(tensor).astype(float).ravel()
    size = np.abs(data[np.isfinite(data)])
    return _holding(
        {
            ZERO: (data == 0).any(),
            ALL_ZERO: (data == 0).all(),
            NEGATIVE: (data < 0).any(),
            TIES: len(set(data.tolist())) < data.size,
            NAN: np.isnan(data).any(),
            INFINITE: np.isinf(data).any(),
            LARGE: (size > 16).any(),
            TINY: ((size > 0) & (size < 1e-3)).any(),
        }
    )


def _tensor_traits(tensor: Tensor, address: Address) -> Iterator[Trait]:
    yield from (*_shape_traits(tensor), *data_traits(tensor))
    if tensor.dtype != "float32" and not is_mask(address):
        other = HALF if "float16" in tensor.dtype else Trait("dtype", tensor.dtype)
        yield INTEGER if tensor.dtype in INTEGERS else other
    if tensor.static and None in tensor.static:
        yield UNKNOWN_SIZE


def _classes_of(value: Value) -> list[str]:
    if isinstance(value, Function | Object):
        return [value.name.rpartition(".")[2]]
    if isinstance(value, list | tuple):
        return ["sequence"]
    if type(value) in (int, float):
        return _holding({"negative": value < 0, "zero": value == 0, "above 1": value > 1})
    if value is None or isinstance(value, bool | str):
        return [HALF.value if "float16" in str(value) else str(value)]
    return []


def call_traits(call: Call) -> Iterator[tuple[str, Trait]]:
    """Yield each after its argument. A plainer call has a subset of the traits."""
    for address, value in walk(call):
        name = next(key for key in reversed(address) if isinstance(key, str))
        parameter = call.api.parameters.get(name)
        is_default = parameter and not tensors(value) and repr(value) == repr(parameter.default)
        if len(address) == 1 or is_default:
            continue
        if address[-1] == name and not (parameter and parameter.required):
            yield name, Trait.given(name)
        if isinstance(value, Tensor):
            yield from ((name, each) for each in _tensor_traits(value, address))
        else:
            yield from ((name, Trait(name, each)) for each in _classes_of(value))
        # An operand may be a tensor or a number, and one fault takes both.
        if parameter and parameter.required and type(value) in (int, float) and value < 0:
            yield name, NEGATIVE
    if len({tensor.shape for tensor in tensors(call.args).values()}) > 1:
        yield "", UNEQUAL_SHAPES
    if len({x.dtype for at, x in tensors(call.args).items() if not is_mask(at)}) > 1:
        yield "", MIXED


def structure_traits(program: Program) -> Iterator[Trait]:
    callees = [step.receiver or step.api for step in program.calls]
    if len(set(callees)) < len(callees):
        yield CALLED_AGAIN
    if program.has_data_flow:
        yield COMPOSED
    if program.model_steps:
        yield MODELLED


def traits(program: Program, calls: Sequence[Call]) -> frozenset[Trait]:
    """`calls` are the program's, each with the tensors that it was given."""
    own = (trait for call in calls for _, trait in call_traits(call))
    return frozenset((*own, *structure_traits(program)))


def has_empty_data(program: Program) -> bool:
    return not all(tensor.size for tensor in tensors(program.model_steps).values())


def makes_a_mask(program: Program) -> bool:
    is_carried = any(tensor.keras_mask for tensor in tensors(program).values())
    made = (name for step in program.steps if step.verb == "new" for name in step.args)
    return is_carried or any(name.startswith("mask_") for name in made)
