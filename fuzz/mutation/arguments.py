"""Mutations of one call. Each changes one thing, and lets the declaration repair the rest."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import FILLS, filled, resized
from kerasfuzz.corpus.values import Tensor, map_tensors, put, tensors
from kerasfuzz.fuzz.declaration.shapes import is_free
from kerasfuzz.fuzz.declaration.target import Target

Mutation: TypeAlias = Callable[[Call, Target, random.Random], Call | None]

# A batch of videos with a head or a group axis has rank 6, and hardly anything has more.
_HIGH_RANKS = (5, 6, 6)


def redraw_an_argument(call: Call, target: Target, rng: random.Random) -> Call | None:
    names = [name for name, domain in target.domains.items() if domain.chance]
    chances = [target.domains[name].chance for name in names]
    return target.repair(call, rng, fresh=rng.choices(names, chances)) if names else None


def drop_an_argument(call: Call, target: Target, rng: random.Random) -> Call | None:
    arguments = call.arguments
    if arguments:
        del arguments[rng.choice(sorted(arguments))]
    return target.repair(Call.of(target.api, arguments, call.settings), rng)


def change_a_size(call: Call, target: Target, rng: random.Random) -> Call | None:
    """Change a named size wherever it stands. A run of sizes may also gain or lose an axis."""
    sizes = target.context(call).sizes
    if not sizes:
        return None
    name, new = rng.choice(sorted(sizes)), rng.choice((1, 1, 2, 3, 4, 5, 6, 7))
    if isinstance(run := sizes[name], tuple):
        at = rng.randint(0, len(run))
        put_in = rng.choice([(new,), (new,), (new,), ()])
        sizes[name] = (*run[:at], *put_in, *run[at + (rng.random() < 0.7) :])[:5]
    else:
        sizes[name] = new
    return target.repair(call, rng, sizes=sizes, attempts=2)


def raise_the_rank(call: Call, target: Target, rng: random.Random) -> Call | None:
    """Draws stop at rank 5, and so do many kernels and tables of axes."""
    sizes = target.context(call).sizes
    runs = sorted(name for name, size in sizes.items() if isinstance(size, tuple))
    if not runs:
        return None
    name, rank = rng.choice(runs), max(x.rank for x in tensors(call).values())
    added = [rng.choice((1, 2)) for _ in range(rng.choice(_HIGH_RANKS) - rank)]
    sizes[name] = (*(min(size, 3) for size in sizes[name]), *added)
    return target.repair(call, rng, sizes=sizes, attempts=1)


def refill_a_tensor(call: Call, target: Target, rng: random.Random) -> Call | None:
    found = [(at, tensor) for at, tensor in tensors(call).items() if tensor.dtype != "string"]
    if not found:
        return None
    address, tensor = rng.choice(found)
    fill = rng.choice(("zeros", "ones") if tensor.dtype == "bool" else list(FILLS))
    return target.repair(put(call, address, replace(tensor, fill=fill, values=None)), rng)


def refill_all_alike(call: Call, target: Target, rng: random.Random) -> Call | None:
    """Equal operands, and a prediction that equals its label, are where formulas go 0 / 0."""
    fill = rng.choice(("zeros", "ones", "ties", "halves", "large"))
    return target.repair(map_tensors(call, lambda _, x: filled(x, fill)), rng)


def change_the_dtype(call: Call, target: Target, rng: random.Random) -> Call | None:
    dtype = rng.choice(("float16", "bfloat16", "int32", "uint8", "int8", "bool", "float32"))

    def retyped(_: object, tensor: Tensor) -> Tensor:
        return replace(tensor, dtype=dtype, values=None) if tensor.is_float else tensor

    if "dtype" in target.domains and target.api.kind == "layer" and rng.random() < 0.5:
        call = put(call, ("init", "dtype"), dtype)
    return target.repair(map_tensors(call, retyped), rng)


def hide_sizes(call: Call, target: Target, rng: random.Random) -> Call | None:
    """Make some sizes unknown to the symbolic call. The batch size nearly always is."""
    names = sorted(filter(is_free, {*target.context(call).sizes, "_"}))
    hidden = [name for name in names if rng.random() < (0.9 if name == "B" else 0.6)]
    return target.repair(call, rng, hidden=hidden, attempts=1)


def turn_randomness_on(call: Call, target: Target, rng: random.Random) -> Call | None:
    """Dropout does nothing outside training, and cannot be compared without a seed."""
    rates = [name for name in target.domains if name.endswith("dropout")]
    fresh = [*rng.sample(rates, min(len(rates), 1)), "seed"]
    if "seed" not in target.domains or "training" not in target.domains:
        return None
    return target.repair(put(call, ("args", "training"), True), rng, fresh=fresh)


def change_a_setting(call: Call, target: Target, rng: random.Random) -> Call | None:
    choices = (
        [{"image_data_format": "channels_first"}] * 3 if "data_format" in target.domains else []
    )
    choices += [{"dtype_policy": "mixed_float16"}] if target.api.kind == "layer" else []
    return target.repair(replace(call, settings=rng.choice(choices)), rng) if choices else None


def swap_scalar_and_tuple(call: Call, target: Target, rng: random.Random) -> Call | None:
    """Not repaired, so that it also tries what the documentation leaves open."""
    swaps = [
        (name, value[0] if isinstance(value, list | tuple) else (value,))
        for name, value in call.arguments.items()
        if type(value) is int
        or (isinstance(value, list | tuple) and value and type(value[0]) is int)
    ]
    if not swaps:
        return None
    name, value = rng.choice(swaps)
    return put(call, (target.api.section_of(name), name), value)


def add_a_leading_axis(call: Call, target: Target, rng: random.Random) -> Call | None:
    """Not repaired either: many APIs take a batch without saying so."""
    size = rng.choice((1, 2, 3))
    args = map_tensors(call.args, lambda _, x: resized(replace(x, static=None), (size, *x.shape)))
    batched = replace(call, args=args)
    return batched if target.label(batched).validity != "invalid" else None


# With their weights, which follow what triggered 111 public Keras bugs: arguments (axes and masks
# above all), then ranks and sizes, then special values.
MUTATIONS: dict[Mutation, float] = {
    redraw_an_argument: 30,
    drop_an_argument: 10,
    change_a_size: 18,
    refill_a_tensor: 10,
    refill_all_alike: 5,
    change_the_dtype: 4,
    hide_sizes: 9,
    turn_randomness_on: 4,
    change_a_setting: 2,
    add_a_leading_axis: 2,
    raise_the_rank: 3,
    swap_scalar_and_tuple: 1.5,
}


def mutated_call(call: Call, target: Target, rng: random.Random) -> Call | None:
    mutated = call if target.label(call).validity == "valid" else target.repair(call, rng)
    count = rng.choice((1, 1, 2, 3))
    for mutation in rng.choices(list(MUTATIONS), list(MUTATIONS.values()), k=count):
        if mutated and target.label(mutated).validity != "invalid":
            mutated = mutation(mutated, target, rng) or mutated
    return mutated
