"""Completes a recorded program's tensors, with fills that are like the data or with the data."""

from dataclasses import replace

import numpy as np

from kerasfuzz.corpus.data import INTEGERS, Array, is_spellable, with_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import Address, Tensor, map_tensors

# Whole numbers may be indices, which these are for all but the smallest tables.
_LOWEST, _HIGHEST = -2, 5
# Fills of whole numbers with their bounds, the most varied first.
_WHOLE_FILLS = {"some_zeros": (0, 5), None: (1, 5), "ties": (1, 2), "ones": (1, 1), "zeros": (0, 0)}


def _whole_numbers(x: Tensor, data: Array) -> Tensor:
    low, high = (int(np.clip(end, _LOWEST, _HIGHEST)) for end in (data.min(), data.max()))
    fills = [fill for fill, ends in _WHOLE_FILLS.items() if low <= ends[0] and ends[1] <= high]
    is_alike = fills and _WHOLE_FILLS[fills[0]] == (low, high) and (low == high or not x.is_float)
    if is_alike or not is_spellable(x):
        return replace(x, fill=fills[0] if fills else "negative")
    numbers = np.random.default_rng(0).integers(low, high + 1, x.shape)
    numbers.flat[-1], numbers.flat[0] = high, low
    return with_data(x, numbers)


def _disguised(_: Address, x: Tensor) -> Tensor:
    data, x = np.array(x.values or (), float), replace(x, values=None)
    if not x.size:
        return x
    if not data.size:  # It was symbolic, or being traced.
        return _whole_numbers(x, np.array([0, 1])) if x.dtype in INTEGERS else x
    if x.dtype == "bool":
        return replace(x, fill="ones" if data.all() else None if data.any() else "zeros")
    if not np.isfinite(data).all():
        return replace(x, fill="nan" if np.isnan(data).any() else "infinite")
    if (data == np.round(data)).all():
        return _whole_numbers(x, data)
    return replace(x, fill="signed" if data.min() < 0 else None)


def with_fills(program: Program) -> Program:
    """Only the signs of the data remain, and whether it is whole or finite."""
    return map_tensors(program, _disguised)


def with_own_data(program: Program) -> Program:
    def own(at: Address, x: Tensor) -> Tensor:
        if x.values is None or not is_spellable(x):
            return _disguised(at, x)
        return with_data(x, np.resize(np.array(x.values), x.shape))

    return map_tensors(program, own)
