"""Makes a program of real sizes small, without running it."""

from dataclasses import replace

from kerasfuzz.corpus.data import resized
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.validation import NOT_SIZES
from kerasfuzz.corpus.values import Address, Tensor, V, map_each, map_tensors, tensors, walk

_ROWS = 4


def _is_a_size(at: Address, value: object) -> bool:
    return type(value) is int and not set(at).intersection(NOT_SIZES)


def _sizes(program: Program) -> set[int]:
    """Return the sizes that mean more than the number of rows."""
    arguments = {value for at, value in walk(program) if _is_a_size(at, value)}
    return arguments.union(*(x.shape[1:] for x in tensors(program).values()))


def _with_sizes(program: Program, new: dict[int, int]) -> Program:
    def tensor(_: Address, x: Tensor) -> Tensor:
        shape = tuple(new.get(size, size) for size in x.shape)
        is_whole = x.values is None or len(x.values) == x.size
        if is_whole:
            return resized(x, shape)
        return replace(resized(replace(x, values=None), shape), values=x.values)

    def number(at: Address, value: int) -> int:
        return new.get(value, value) if _is_a_size(at, value) else value

    return map_each(int, map_tensors(program, tensor), number)


def with_few_rows(program: Program) -> Program:
    """Those of a model are left alone, since they are a number of batches."""
    if program.model_steps:
        return program
    leading = {x.shape[0] for x in tensors(program).values() if x.shape} - _sizes(program)
    large = sorted(size for size in leading if size > _ROWS)
    return _with_sizes(program, {size: _ROWS + rank for rank, size in enumerate(large)})


def shrunk(program: Program, unit: int) -> Program:
    """Turn each size above `unit` into a small multiple of it.

    Equal sizes stay equal and their order stays, which keeps most programs valid.
    """
    program = with_few_rows(program)
    large = sorted(size for size in _sizes(program) if size > unit)
    return _with_sizes(program, {n: min(n, unit * times) for times, n in enumerate(large, 2)})


def rebatched(value: V, old: int, new: int) -> V:
    """Give each tensor whose first size is `old` the first size `new`."""
    return map_tensors(
        value, lambda _, x: resized(x, (new, *x.shape[1:])) if x.shape[:1] == (old,) else x
    )


def with_unknown_batch(x: Tensor) -> Tensor:
    return replace(x, static=(None, *x.symbolic_shape[1:])) if x.rank else x
