"""Passes over arguments and data. Each yields variants, the boldest first."""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from kerasfuzz.corpus.data import INTEGERS, Array, array, is_spellable, resized, with_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import (
    Address,
    Shape,
    Tensor,
    drop,
    is_mask,
    map_tensors,
    put,
    tensors,
    walk,
)
from kerasfuzz.minimizer.order import SIMPLEST, scalar_cost

Pass: TypeAlias = Callable[[Program], Iterator[Program]]

# Above this a tensor's elements are simplified only all at once: each try costs a real run.
_MAX_ELEMENTS_ONE_BY_ONE = 16


def _named_values(program: Program) -> list[Address]:
    """A model's ends, and what a `value` step names, are no arguments to drop."""
    fixed = [i for i, step in enumerate(program.steps) if step.verb in ("value", "model")]
    found = (at for at, _ in walk(program) if len(at) > (2 if at[0] in fixed else 1))
    return [address for address in found if isinstance(address[-1], str)]


def drop_arguments(program: Program) -> Iterator[Program]:
    """Dropping an argument resets it to its default."""
    for address in _named_values(program):
        yield drop(program, address)


def drop_arguments_in_pairs(program: Program) -> Iterator[Program]:
    """Some arguments are valid only together, or stand in every call."""
    addresses = [at for at in _named_values(program) if len(at) == 2]
    for one, other in itertools.combinations(addresses, 2):
        yield drop(drop(program, one), other)


def shorten_parallel_lists(program: Program) -> Iterator[Program]:
    """Lists of as many tensors often go together, as variables and their gradients do."""
    lists = {at: x for at, x in walk(program) if isinstance(x, list) and len(tensors(x)) > 1}
    for length in sorted({len(x) for x in lists.values()}):
        alike = [at for at, x in lists.items() if len(x) == length and len(at) == 2]
        for index in range(length) if len(alike) > 1 else ():
            yield functools.reduce(drop, [(*at, index) for at in alike], program)


def shorten_sequences(program: Program) -> Iterator[Program]:
    for address, value in walk(program):
        if isinstance(value, list | tuple):
            yield from (put(program, address, item) for item in value if not isinstance(item, dict))
            yield from (drop(program, (*address, i)) for i in range(len(value)) if len(value) > 1)


def _reshaped(program: Program, change: Callable[[Address, Shape], Shape]) -> Program:
    return map_tensors(program, lambda at, x: resized(x, change(at, x.shape)))


def _without_axis(tensor: Tensor, axis: int) -> Tensor:
    if not -tensor.rank <= axis < tensor.rank:
        return tensor
    at, one = (axis % tensor.rank,), _with_size(tensor, axis, 1)
    shape, static = drop(tensor.shape, at), drop(tensor.symbolic_shape, at)
    return replace(one, shape=shape, static=static if None in static else None)


def _with_axes_shifted(program: Program) -> Iterator[Program]:
    """Removing an axis renumbers the others, so try each small integer one nearer to zero."""
    yield program
    for address, value in walk(program):
        if type(value) is int and value not in (0, -1) and "ax" in str(address[1:3]):
            yield put(program, address, value - 1 if value > 0 else value + 1)


def lower_ranks(program: Program) -> Iterator[Program]:
    held = tensors(program)
    highest = max((tensor.rank for tensor in held.values()), default=0)
    for axis in (*range(highest), *range(-1, -highest - 1, -1)):
        yield from _with_axes_shifted(map_tensors(program, lambda _, x: _without_axis(x, axis)))  # noqa: B023
    for address, tensor in held.items():
        for axis in range(tensor.rank):
            yield from _with_axes_shifted(put(program, address, _without_axis(tensor, axis)))


def _smaller(size: int) -> list[int]:
    """Never 0: an empty tensor is a different bug."""
    return [n for n in sorted({1, 2, 3, size // 2, size - 2, size - 1}) if 0 < n < size]


def shrink_equal_sizes(program: Program) -> Iterator[Program]:
    """Equal sizes are often tied, to each other or to an argument such as `units`."""
    sizes = {size for tensor in tensors(program).values() for size in tensor.shape}
    for limit in (1, 2, 3):
        yield _reshaped(program, lambda _, shape: tuple(min(n, limit) for n in shape))  # noqa: B023
    for size, new in [(old, new) for old in sorted(sizes, reverse=True) for new in _smaller(old)]:
        smaller = _reshaped(program, lambda _, shape: tuple(new if n == size else n for n in shape))  # noqa: B023
        yield smaller
        for address, value in walk(program):
            if type(value) is int and value == size:
                yield put(smaller, address, new)
    yield _reshaped(program, lambda _, shape: tuple(max(n - 1, min(n, 1)) for n in shape))


def _with_size(tensor: Tensor, axis: int, size: int) -> Tensor:
    return resized(tensor, put(tensor.shape, (axis % tensor.rank,), size))


def with_size_on_axis(program: Program, axis: int, old: int, new: int) -> Program:
    """Change the size `old` on one axis of every tensor, as when dropping samples."""

    def change(_: Address, x: Tensor) -> Tensor:
        return _with_size(x, axis, new) if -x.rank <= axis < x.rank and x.shape[axis] == old else x

    return map_tensors(program, change)


def shrink_each_size(program: Program) -> Iterator[Program]:
    for address, tensor in tensors(program).items():
        for axis, size in enumerate(tensor.shape):
            for new in _smaller(size):
                yield with_size_on_axis(program, axis, size, new)
                yield with_size_on_axis(program, axis - tensor.rank, size, new)
                yield put(program, address, _with_size(tensor, axis, new))


def keep_the_end_of_the_data(program: Program) -> Iterator[Program]:
    """Shrinking keeps the start of each axis, but the telling value may stand at its end."""
    for address, tensor in tensors(program).items():
        for axis in (axis for axis, size in enumerate(tensor.shape) if size > 1):
            size = tensor.shape[axis]

            def rest(at: Address, x: Tensor, axis: int = axis, size: int = size) -> Tensor:
                if x.shape[axis : axis + 1] != (size,) or not (x.values or is_spellable(x)):
                    return x
                return with_data(_with_size(x, axis, size - 1), np.delete(array(x), 0, axis))

            yield put(program, address, rest(address, tensor))
            yield map_tensors(program, rest)


def move_sizes_last(program: Program) -> Iterator[Program]:
    """(2, 1) and (1, 2) often fail alike. Choosing one makes minima comparable."""
    highest = max((tensor.rank for tensor in tensors(program).values()), default=0)
    for a, b in itertools.combinations(range(highest), 2):

        def swapped(_: Address, shape: Shape, a: int = a, b: int = b) -> Shape:
            order = {a: b, b: a} if b < len(shape) else {}
            return tuple(shape[order.get(axis, axis)] for axis in range(len(shape)))

        yield _reshaped(program, swapped)


def simplify_dtypes(program: Program) -> Iterator[Program]:
    def retyped(address: Address, tensor: Tensor, dtype: str) -> Tensor:
        if tensor.dtype == "string" or (dtype == "int32" and tensor.dtype not in INTEGERS):
            return tensor
        if tensor.dtype == "bool" and is_mask(address):
            return tensor  # A mask of floats would be a second mistake, not a simpler one.
        new = replace(tensor, dtype=dtype)
        is_formula = tensor.values is None and not is_spellable(new)
        return new if is_formula else with_data(new, array(tensor).real)

    for dtype in ("float32", "int32"):
        yield map_tensors(program, lambda at, x: x if x.dtype == "bool" else retyped(at, x, dtype))  # noqa: B023
        yield map_tensors(program, lambda at, x: retyped(at, x, dtype) if x.is_float else x)  # noqa: B023
        yield from (put(program, at, retyped(at, x, dtype)) for at, x in tensors(program).items())


def reveal_sizes(program: Program) -> Iterator[Program]:
    def revealed(tensor: Tensor, axis: int) -> Tensor:
        static = (*tensor.symbolic_shape[:axis], *tensor.shape[axis : axis + 1])
        static += tensor.symbolic_shape[axis + 1 :]
        return replace(tensor, static=static if None in static else None)

    yield map_tensors(program, lambda _, x: replace(x, static=None))
    for address, tensor in tensors(program).items():
        for axis in (axis for axis, size in enumerate(tensor.symbolic_shape) if size is None):
            yield map_tensors(program, lambda _, x: revealed(x, axis))  # noqa: B023
            yield put(program, address, revealed(tensor, axis))


def lower_numbers(program: Program) -> Iterator[Program]:
    for address, value in walk(program):
        if type(value) is int:
            near = {0, 1, -1, 2, 3, value // 2, value - 1, value + 1, -value, -value - 1}
            yield from (put(program, address, new) for new in sorted(near, key=scalar_cost))
        elif type(value) is float:
            yield from (put(program, address, float(new)) for new in (*SIMPLEST, round(value, 1)))


def _simple_data(data: Array) -> Iterator[Array]:
    counting = np.arange(data.size).reshape(data.shape)
    yield from (np.ones(data.shape), 1 + counting % 2, counting + 1, counting, np.zeros(data.shape))
    yield from (np.round(data), np.sign(data), np.full(data.shape, 0.5), np.round(data, 1), data)


def _ones(x: Tensor) -> Tensor:
    if x.dtype == "string":
        return x
    ones = replace(x, values=None, fill="ones")
    return with_data(ones, array(ones)) if is_spellable(x) else ones


def make_all_values_one(program: Program) -> Iterator[Program]:
    """Most failures need no data. Finding that out early spares the other passes a round."""
    yield map_tensors(program, lambda _, x: _ones(x))


def simplify_all_values(program: Program) -> Iterator[Program]:
    for address, tensor in tensors(program).items():
        yield put(program, address, _ones(tensor))
        if tensor.dtype != "string" and is_spellable(tensor):
            data = array(tensor).astype(float)
            yield from (put(program, address, with_data(tensor, x)) for x in _simple_data(data))


def simplify_each_value(program: Program) -> Iterator[Program]:
    for address, tensor in tensors(program).items():
        if tensor.size > _MAX_ELEMENTS_ONE_BY_ONE or tensor.dtype in ("string", "complex64"):
            continue
        data = array(tensor).astype(float)
        for index in range(tensor.size):
            for new in (*SIMPLEST, np.round(data.flat[index])):
                changed = data.copy()
                changed.flat[index] = new
                yield put(program, address, with_data(tensor, changed))


# Structure comes first: the less is left of it, the less the passes over data have to try.
STRUCTURE_PASSES: list[Pass] = [
    drop_arguments,
    shrink_equal_sizes,
    lower_ranks,
    shorten_parallel_lists,
    shorten_sequences,
    shrink_each_size,
    keep_the_end_of_the_data,
    simplify_dtypes,
    reveal_sizes,
    lower_numbers,
    make_all_values_one,
    move_sizes_last,
    drop_arguments_in_pairs,
]
DATA_PASSES: list[Pass] = [simplify_all_values, simplify_each_value]
# These have a variant for each part, so starting over after each success would take quadratic time.
RESUMING_PASSES: list[Pass] = [drop_arguments, *DATA_PASSES]
