"""Passes that need a declaration or a run, and so cannot live in the minimizer."""

import contextlib
import functools
import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from corpus.data import array, with_data
from corpus.encoding import canonical
from corpus.failure import Label
from corpus.values import Address, Case, Tensor, Value, drop, put, tensors, walk
from fuzz.declaration.context import NONSENSE
from fuzz.declaration.target import Target
from fuzz.oracles.trial import Trial
from minimizer import passes
from minimizer.order import complexity
from minimizer.passes import Pass

# A repair draws at random, so it is tried with a few fixed seeds.
_SEEDS = range(3)
_DRAWS = 8


def alternatives(target: Target, case: Case, address: Address) -> list[Value]:
    """Return a few other valid values for one argument."""
    name = str(address[-1])
    if name not in target.domains or address[0] != target.api.section_of(name):
        return []
    c = target.context(case)
    c.rng = random.Random(0)
    c.focus(name)
    with contextlib.suppress(*NONSENSE):
        drawn = {
            repr(value): value for value in (target.domains[name].draw(c) for _ in range(_DRAWS))
        }
        return [value for value in drawn.values() if not tensors(value)][:4]
    return []


def repairs(target: Target, case: Case, attempts: int = 1, **options: Value) -> Iterator[Case]:
    earlier = None
    for seed in _SEEDS:
        with contextlib.suppress(*NONSENSE):
            if fixed := target.repair(case, random.Random(seed), attempts=attempts, **options):
                if fixed == earlier:
                    return  # There seems to be only one way to repair it.
                earlier = fixed
                yield replace(fixed, then=case.then, chain=case.chain, train=case.train)


def move_channels_last(case: Case) -> Iterator[Case]:
    """The data format can only be dropped together with a transposition of the input."""
    formats = [address for address, value in walk(case) if value == "channels_first"]
    if not formats or not (inputs := tensors(case.call)):
        return
    plain = functools.reduce(drop, formats, case)
    at, x = next(iter(inputs.items()))
    for axis in range(min(x.rank - 1, 3)):
        data = np.moveaxis(array(x, ("call", *at)), axis, -1)
        yield put(plain, ("call", *at), with_data(Tensor(data.shape, x.dtype), data))


def extra_passes(trial: Trial) -> list[Pass]:
    registry = trial.workers.registry
    # Repairing takes as long as a run, and each round comes to the same variants.
    repaired: dict[str, list[Case]] = {}

    def start_at_the_next_layer(case: Case) -> Iterator[Case]:
        if case.chain and (
            output := trial.variant(case).output_of(replace(case, chain=[], train={}))
        ):
            link = case.chain[0]
            call = {
                registry[link.name].api.call[0].name: replace(
                    output, static=(None, *output.shape[1:])
                )
            }
            yield replace(
                case, target=link.name, init=link.init, prepare={}, call=call, chain=case.chain[1:]
            )

    def shrink_named_sizes(case: Case) -> Iterator[Case]:
        target = registry[case.target]
        sizes = target.context(case).sizes
        for name, size in sizes.items():
            smaller: list[Value]
            if isinstance(size, tuple):
                smaller = [
                    size[:i] + new + size[i + 1 :]
                    for i in range(len(size))
                    for new in ((), (1,), (2,))
                ]
            else:
                smaller = [1, 2, size - 1]
            for new in smaller:
                yield from (
                    repairs(target, case, sizes=sizes | {name: new}) if new not in (size, 0) else ()
                )

    def simplify_and_repair(case: Case) -> Iterator[Case]:
        """One change often breaks a relation that a second would mend."""
        target, cost = registry[case.target], complexity(case)
        for a_pass in (
            passes.drop_arguments,
            passes.lower_ranks,
            passes.shorten_sequences,
            passes.lower_numbers,
            passes.shrink_each_size,
        ):
            for key, variant in {canonical(each): each for each in a_pass(case)}.items():
                if key not in repaired:
                    is_apt = complexity(variant) < cost and target.label(variant) != Label("valid")
                    repaired[key] = list(repairs(target, variant)) if is_apt else []
                yield from repaired[key]

    def try_other_values(case: Case) -> Iterator[Case]:
        target = registry[case.target]
        for name in case.arguments:
            address = (target.api.section_of(name), name)
            yield from (put(case, address, value) for value in alternatives(target, case, address))

    for_valid = (
        [shrink_named_sizes, simplify_and_repair]
        if trial.declared_label.validity == "valid"
        else []
    )
    return [start_at_the_next_layer, move_channels_last, try_other_values, *for_valid]
