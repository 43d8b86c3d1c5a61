"""The mutations. Each changes one thing, and lets the declaration repair the rest."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from corpus.data import FILLS, resized
from corpus.values import Case, Tensor, map_tensors, put, tensors
from fuzz.declaration.shapes import is_free
from fuzz.declaration.target import Target

Mutation: TypeAlias = Callable[[Case, Target, random.Random], Case | None]


def redraw_an_argument(case: Case, target: Target, rng: random.Random) -> Case | None:
    names = [name for name, domain in target.domains.items() if domain.chance]
    chances = [target.domains[name].chance for name in names]
    return target.repair(case, rng, fresh=rng.choices(names, chances)) if names else None


def drop_an_argument(case: Case, target: Target, rng: random.Random) -> Case | None:
    arguments = case.arguments
    if arguments:
        del arguments[rng.choice(sorted(arguments))]
    return target.repair(replace(target.api.case(arguments), settings=case.settings), rng)


def change_a_size(case: Case, target: Target, rng: random.Random) -> Case | None:
    """Change a named size wherever it stands. A run of sizes may also gain or lose an axis."""
    sizes = target.context(case).sizes
    if not sizes:
        return None
    name, new = rng.choice(sorted(sizes)), rng.choice((1, 1, 2, 3, 4, 5, 6, 7))
    if isinstance(run := sizes[name], tuple):
        at = rng.randint(0, len(run))
        put_in = rng.choice([(new,), (new,), (new,), ()])
        sizes[name] = (*run[:at], *put_in, *run[at + (rng.random() < 0.7) :])[:5]
    else:
        sizes[name] = new
    return target.repair(case, rng, sizes=sizes, attempts=2)


def refill_a_tensor(case: Case, target: Target, rng: random.Random) -> Case | None:
    found = [(at, tensor) for at, tensor in tensors(case).items() if tensor.dtype != "string"]
    if not found:
        return None
    address, tensor = rng.choice(found)
    fill = rng.choice(("zeros", "ones") if tensor.dtype == "bool" else list(FILLS))
    return target.repair(put(case, address, replace(tensor, fill=fill, values=None)), rng)


def filled_alike(case: Case, fill: str) -> Case:
    def refilled(_: object, tensor: Tensor) -> Tensor:
        return replace(tensor, fill=fill, values=None) if tensor.is_float else tensor

    filled: Case = map_tensors(case, refilled)
    return filled


def refill_all_alike(case: Case, target: Target, rng: random.Random) -> Case | None:
    """Equal operands, and a prediction that equals its label, are where formulas go 0 / 0."""
    fill = rng.choice(("zeros", "ones", "ties", "halves", "large"))
    return target.repair(filled_alike(case, fill), rng)


def change_the_dtype(case: Case, target: Target, rng: random.Random) -> Case | None:
    dtype = rng.choice(("float16", "bfloat16", "int32", "uint8", "int8", "bool", "float32"))

    def retyped(_: object, tensor: Tensor) -> Tensor:
        return replace(tensor, dtype=dtype, values=None) if tensor.is_float else tensor

    if "dtype" in target.domains and target.api.kind == "layer" and rng.random() < 0.5:
        case = put(case, ("init", "dtype"), dtype)
    return target.repair(map_tensors(case, retyped), rng)


def hide_sizes(case: Case, target: Target, rng: random.Random) -> Case | None:
    """Make some sizes unknown to the symbolic call. The batch size nearly always is."""
    names = sorted(filter(is_free, {*target.context(case).sizes, "_"}))
    hidden = [name for name in names if rng.random() < (0.9 if name == "B" else 0.6)]
    return target.repair(case, rng, hidden=hidden, attempts=1)


def call_again(case: Case, target: Target, rng: random.Random) -> Case | None:
    is_stateless = target.api.kind in ("function", "loss")
    if len(case.then) > 1 or (is_stateless and rng.random() < 0.8):
        return None
    return target.call_again(case, rng)


def turn_randomness_on(case: Case, target: Target, rng: random.Random) -> Case | None:
    """Dropout does nothing outside training, and cannot be compared without a seed."""
    rates = [name for name in target.domains if name.endswith("dropout")]
    fresh = [*rng.sample(rates, min(len(rates), 1)), "seed"]
    if "seed" not in target.domains or "training" not in target.domains:
        return None
    return target.repair(put(case, ("call", "training"), True), rng, fresh=fresh)


def change_a_setting(case: Case, target: Target, rng: random.Random) -> Case | None:
    choices = [{"image_data_format": "channels_first"}] * 3 * ("data_format" in target.domains)
    choices += [{"dtype_policy": "mixed_float16"}] * (target.api.kind == "layer")
    return target.repair(replace(case, settings=rng.choice(choices)), rng) if choices else None


def swap_scalar_and_tuple(case: Case, target: Target, rng: random.Random) -> Case | None:
    """Not repaired, so that it also tries what the documentation leaves open."""
    swaps = [
        (name, value[0] if isinstance(value, list | tuple) else (value,))
        for name, value in case.arguments.items()
        if type(value) is int
        or (isinstance(value, list | tuple) and value and type(value[0]) is int)
    ]
    if not swaps:
        return None
    name, value = rng.choice(swaps)
    swapped: Case = put(case, (target.api.section_of(name), name), value)
    return swapped


def add_a_leading_axis(case: Case, target: Target, rng: random.Random) -> Case | None:
    """Not repaired either: many APIs take a batch without saying so."""
    size = rng.choice((1, 2, 3))
    call = map_tensors(case.call, lambda _, x: resized(replace(x, static=None), (size, *x.shape)))
    batched = replace(case, call=call, then=[])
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
    call_again: 7,
    turn_randomness_on: 4,
    change_a_setting: 2,
    add_a_leading_axis: 2,
    swap_scalar_and_tuple: 1.5,
}
