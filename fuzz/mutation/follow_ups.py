"""Programs that are seldom drawn, and that one oracle needs. Each is made from a valid program."""

import contextlib
import random
from collections.abc import Callable
from dataclasses import replace

from kerasfuzz.corpus.calls import Call, with_call_added
from kerasfuzz.corpus.data import filled
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.scaling import rebatched
from kerasfuzz.corpus.values import map_tensors, tensors
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.fuzz.declaration.shapes import is_free
from kerasfuzz.fuzz.declaration.target import Target

# Gradients go wrong at these points far more than elsewhere. This share of programs gets one.
_SPECIAL_POINTS, _SPECIAL_POINT_CHANCE = ("zeros", "some_zeros") * 2 + ("ones", "ties"), 0.8


def at_a_special_point(target: Target, call: Call, rng: random.Random) -> Program | None:
    fill, is_chosen = rng.choice(_SPECIAL_POINTS), rng.random() < _SPECIAL_POINT_CHANCE
    return map_tensors(call, lambda _, x: filled(x, fill)).alone() if is_chosen else None


def with_gaps(target: Target, call: Call, rng: random.Random) -> Program | None:
    """A sparse tensor that stores every element shows little."""
    gappy = map_tensors(call, lambda _, x: filled(x, "some_zeros"))
    return gappy.alone() if target.record.takes == "sparse" else None


def with_no_size_known(target: Target, call: Call, rng: random.Random) -> Program | None:
    hidden = sorted(filter(is_free, {*target.context(call).sizes, "_"}))
    with contextlib.suppress(*NONSENSE):
        new = target.repair(call, rng, hidden=hidden, attempts=1)
        return new and new.alone()
    return None


def called_again(target: Target, call: Call, rng: random.Random) -> Program | None:
    later = target.api.kind in ("layer", "loss") and target.later_call(call, rng)
    program = call.alone()
    return with_call_added(program, later, program.calls[0].receiver) if later else None


def without_samples(target: Target, call: Call, rng: random.Random) -> Program | None:
    sizes = next((x.shape for x in tensors(call.args).values()), ())
    return replace(call, args=rebatched(call.args, sizes[0], 0)).alone() if sizes else None


def refilled(program: Program, fill: str, rng: random.Random) -> Program | None:
    """Give the fill to one of its tensors of numbers, and to each other one by chance."""
    found = tensors(program).items()
    numeric = [at for at, x in found if x.dtype not in ("string", "bool") and x.fill != fill]
    chosen = {rng.choice(numeric), *(at for at in numeric if rng.random() < 0.5)} if numeric else ()
    changed = map_tensors(
        program, lambda at, x: replace(x, fill=fill, values=None) if at in chosen else x
    )
    return changed if chosen else None


def retyped(program: Program, dtype: str) -> Program | None:
    """Give the dtype to each of its float tensors, with values that every dtype can hold."""
    changed = map_tensors(
        program, lambda _, x: replace(x, dtype=dtype, values=None, fill=None) if x.is_float else x
    )
    return changed if any(x.is_float for x in tensors(program).values()) else None


# By the oracles that judge each. It is made where the first of them has had the program.
FOLLOW_UPS: dict[tuple[str, ...], Callable[[Target, Call, random.Random], Program | None]] = {
    ("gradients",): at_a_special_point,
    ("graph", "errors", "static_shape"): with_no_size_known,
    ("sparse_input",): with_gaps,
    ("earlier_call",): called_again,
    ("empty_batch",): without_samples,
}
