"""Mutations that follow hints: where the code tests for a value, try that value."""

import contextlib
import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import DTYPES, resized
from kerasfuzz.corpus.traces import Hint
from kerasfuzz.corpus.values import Address, Value, map_tensors, put, tensors, walk
from kerasfuzz.fuzz.declaration.context import NONSENSE, Sizes
from kerasfuzz.fuzz.declaration.target import Target

# One way to follow a hint: the call to start from, and what its repair is to keep or to draw.
_Edit: TypeAlias = tuple[Call, dict[str, Value]]

# A larger size would make a program too slow to search from.
_LARGEST_SIZE = 600
# The declarations draw numbers up to this anyway, and any of them may equal an argument by chance.
_COMMON = 7
# Enough draws to meet every value of a small domain, though draws favour its ends.
_SWEEPS = 50
_RANK_WORDS = {"len", "ndim", "rank"}


def _own_parameters(call: Call) -> list[str]:
    """What every layer inherits, such as `trainable`, is well declared already."""
    return [name for name, each in call.api.parameters.items() if not each.inherited]


def _holders(call: Call, held: Value) -> list[Address]:
    """Return the arguments, and the parts of arguments, that are `held`. Defaults count too."""
    defaults = {name: call.api.parameters[name].default for name in _own_parameters(call)}
    found = (at for at, x in walk(defaults | call.arguments) if type(x) is type(held) and x == held)
    return [at for at in found if len(at) == 1 or at[0] in call.arguments]


def _with_argument(call: Call, address: Address, value: Value) -> _Edit:
    name = str(address[0])
    return put(call, (call.api.section_of(name), *address), value), {"pinned": [name]}


def set_the_named_argument(call: Call, sizes: Sizes, hint: Hint) -> Iterator[_Edit]:
    for held, wanted in filter(None, [hint.change]):
        named = (at for at in _holders(call, held) if hint.words.intersection(at))
        yield from (_with_argument(call, address, wanted) for address in named)


def set_an_equal_argument(call: Call, sizes: Sizes, hint: Hint) -> Iterator[_Edit]:
    """By the time that it is tested, an argument may have another name."""
    for held, wanted in filter(None, [hint.change]):
        if type(wanted) is type(held) and not (
            type(held) in (bool, int) and abs(wanted) <= _COMMON
        ):
            yield from (_with_argument(call, address, wanted) for address in _holders(call, held))


def set_an_equal_size(call: Call, sizes: Sizes, hint: Hint) -> Iterator[_Edit]:
    held, wanted = hint.change or (None, None)
    is_a_size = "shape" in " ".join(hint.words) or (type(wanted) is int and wanted > _COMMON)
    if type(wanted) is int and is_a_size and 0 < wanted <= _LARGEST_SIZE:
        places = [address for address, size in walk(sizes) if size == held]
        yield from ((call, {"sizes": put(sizes, address, wanted)}) for address in places)
        if not places:  # The shapes fit no declared pattern, so their sizes have no names.
            args = map_tensors(
                call.args,
                lambda _, x: resized(x, tuple(wanted if n == held else n for n in x.shape)),
            )
            yield replace(call, args=args), {"pinned": list(args)}


def set_the_rank(call: Call, sizes: Sizes, hint: Hint) -> Iterator[_Edit]:
    held, wanted = hint.change or (None, None)
    ranks = {tensor.rank for tensor in tensors(call).values()}
    if type(wanted) is int and held in ranks and hint.words & _RANK_WORDS and wanted < _COMMON:
        for name, run in ((name, x) for name, x in sizes.items() if isinstance(x, tuple)):
            longer = (*run, *[2] * _COMMON)[: max(len(run) + wanted - held, 0)]
            yield call, {"sizes": sizes | {name: longer}}


def set_the_dtype(call: Call, sizes: Sizes, hint: Hint) -> Iterator[_Edit]:
    held, wanted = hint.change or (None, None)
    if wanted in DTYPES and any(tensor.dtype == held for tensor in tensors(call).values()):
        args = map_tensors(
            call.args, lambda _, x: replace(x, dtype=wanted, values=None) if x.dtype == held else x
        )
        yield replace(call, args=args), {"pinned": list(args)}


def redraw_the_named_argument(call: Call, sizes: Sizes, hint: Hint) -> Iterator[_Edit]:
    """A test such as `if self.centered:` names no value, but does name what decides it."""
    for name in sorted(hint.words.intersection(_own_parameters(call))) if not hint.change else ():
        if not tensors(call.arguments.get(name)):
            yield from [(call, {"fresh": [name]})] * 2  # One draw often gives the same value.


# The likeliest to change the path come first.
_EDITS = (
    set_the_named_argument,
    set_an_equal_size,
    set_an_equal_argument,
    redraw_the_named_argument,
    set_the_rank,
    set_the_dtype,
)


def _sweep(call: Call, target: Target, rng: random.Random) -> Iterator[_Edit]:
    """A test may name no argument, so each is also redrawn by itself, many times over."""
    names = [name for name in _own_parameters(call) if name in target.domains]
    names = [name for name in names if not tensors(call.arguments.get(name))]
    for _ in range(_SWEEPS):
        yield from ((call, {"fresh": [name]}) for name in rng.sample(names, len(names)))


def _fitted(edited: Call, options: dict[str, Value], target: Target, rng: random.Random) -> Call:
    """A value that no repair makes valid is tried all the same, under the label that it gets."""
    if "pinned" in options and (target.is_guessed or target.label(edited).validity == "valid"):
        return edited
    with contextlib.suppress(*NONSENSE):
        return target.repair(edited, rng, attempts=2, **options) or edited
    return edited


def hinted_calls(
    call: Call, target: Target, hints: Sequence[Hint], rng: random.Random
) -> Iterator[Call]:
    """Yield variants of `call`. Late tests go first: the earlier ones only led the way there."""
    sizes, seen = target.context(call).sizes, [call]
    edits = (x for edit in _EDITS for hint in reversed(hints) for x in edit(call, sizes, hint))
    for edited, options in itertools.chain(edits, _sweep(call, target, rng)):
        if (variant := _fitted(edited, options, target, rng)) not in seen:
            seen.append(variant)
            yield variant
