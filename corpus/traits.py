"""What is unusual about a program, as traits such as "axis: negative". Reports store them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import INTEGERS, array
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import Address, Function, Object, Tensor, Value, tensors, walk


class Trait(NamedTuple):
    argument: str
    aspect: str
    value: str

    def __str__(self) -> str:
        """Tensors go unnamed, so that sibling APIs can be compared."""
        return f"{self.aspect}: {self.value}"


# The structure of a program, in the words that stored reports have for it.
CALLED_AGAIN, COMPOSED, MODELLED = (Trait(x, x, "given") for x in ("then", "chain", "train"))


def _holding(flags: dict[str, object]) -> list[str]:
    return [trait for trait, holds in flags.items() if holds]


def _shape_traits(tensor: Tensor) -> list[str]:
    ranks = [f"rank>={rank}" for rank in range(2, min(tensor.rank, 5) + 1)]
    return ranks + _holding(
        {
            "scalar": not tensor.rank,
            "size 1": 1 in tensor.shape,
            "several": tensor.size > 1,
            "empty": not tensor.size,
            "high rank": tensor.rank > 5,
        }
    )


def data_traits(tensor: Tensor) -> list[str]:
    is_plain = tensor.values is None and tensor.fill is None
    if is_plain or tensor.dtype in ("string", "complex64") or not tensor.size:
        return []
    data = array(tensor).astype(float).ravel()
    size = np.abs(data[np.isfinite(data)])
    return _holding(
        {
            "zero": (data == 0).any(),
            "all zero": (data == 0).all(),
            "negative": (data < 0).any(),
            "ties": len(set(data.tolist())) < data.size,
            "nan": np.isnan(data).any(),
            "infinite": np.isinf(data).any(),
            "large": (size > 16).any(),
            "tiny": ((size > 0) & (size < 1e-3)).any(),
        }
    )


def _tensor_traits(tensor: Tensor, address: Address) -> Iterator[tuple[str, str]]:
    yield from (("shape", trait) for trait in _shape_traits(tensor))
    yield from (("data", trait) for trait in data_traits(tensor))
    if tensor.dtype != "float32" and not any(str(key).endswith("mask") for key in address):
        kind = "integer" if tensor.dtype in INTEGERS else tensor.dtype
        yield "dtype", "half" if "float16" in kind else kind
    if tensor.static and None in tensor.static:
        yield "tensor", "unknown size"


def _value_traits(value: Value) -> list[str]:
    if isinstance(value, Function | Object):
        return [value.name.rpartition(".")[2]]
    if isinstance(value, list | tuple):
        return ["sequence"]
    if type(value) in (int, float):
        return _holding({"negative": value < 0, "zero": value == 0, "above 1": value > 1})
    if value is None or isinstance(value, bool | str):
        return ["half" if "float16" in str(value) else str(value)]
    return []


def call_traits(call: Call) -> Iterator[Trait]:
    """A plainer call has a subset of the traits."""
    for address, value in walk(call):
        name = next(key for key in reversed(address) if isinstance(key, str))
        parameter = call.api.parameters.get(name)
        is_default = parameter and not tensors(value) and repr(value) == repr(parameter.default)
        if len(address) == 1 or is_default:
            continue
        if address[-1] == name and not (parameter and parameter.required):
            yield Trait(name, name, "given")
        if isinstance(value, Tensor):
            yield from (Trait(name, *each) for each in _tensor_traits(value, address))
        else:
            yield from (Trait(name, name, trait) for trait in _value_traits(value))
    if len({tensor.shape for tensor in tensors(call.args).values()}) > 1:
        yield Trait("", "shape", "unequal")


def structure_traits(program: Program) -> Iterator[Trait]:
    callees = [step.receiver or step.api for step in program.calls]
    if len(set(callees)) < len(callees):
        yield CALLED_AGAIN
    if program.has_data_flow:
        yield COMPOSED
    if program.model_steps:
        yield MODELLED


def traits(program: Program, calls: Sequence[Call]) -> frozenset[str]:
    """`calls` are the program's, each with the tensors that it was given."""
    own = (trait for call in calls for trait in call_traits(call))
    return frozenset(map(str, (*own, *structure_traits(program))))


def has_empty_data(program: Program) -> bool:
    return not all(tensor.size for tensor in tensors(program.model_steps).values())


def makes_a_mask(program: Program) -> bool:
    is_carried = any(tensor.keras_mask for tensor in tensors(program).values())
    made = (name for step in program.steps if step.verb == "new" for name in step.args)
    return is_carried or any(name.startswith("mask_") for name in made)
