"""Passes that need a declaration, and so cannot live in the minimizer."""

import contextlib
import functools
import random
from collections.abc import Iterator

import numpy as np

from kerasfuzz.corpus.calls import Call, with_call_changed
from kerasfuzz.corpus.data import array, with_data
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.results import resolved
from kerasfuzz.corpus.values import Address, Tensor, Value, drop, put, tensors, walk
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.fuzz.targets.registry import Registry
from kerasfuzz.minimizer import passes
from kerasfuzz.minimizer.order import complexity
from kerasfuzz.minimizer.passes import Pass

# A repair draws at random, so it is tried with a few fixed seeds.
_SEEDS = range(3)
_DRAWS = 8
# One change of these kinds often breaks a relation that a second would mend.
_BREAKING_PASSES = (
    passes.drop_arguments,
    passes.lower_ranks,
    passes.shorten_sequences,
    passes.lower_numbers,
    passes.shrink_each_size,
)


def alternatives(registry: Registry, program: Program, address: Address) -> list[Value]:
    """Return a few other valid values for one argument of a step."""
    owner = program.steps[address[0]].name if isinstance(address[0], int) else None
    step = next((each for each in program.calls if owner in (each.name, each.receiver)), None)
    target, name = step and registry[program.api_of(step)], str(address[-1])
    if not step or not target or name not in target.domains:
        return []
    with contextlib.suppress(*NONSENSE):
        c = target.context(resolved(program, step, {}, registry.catalog))
        c.rng = random.Random(0)
        c.focus(name)
        drawn = {
            repr(value): value for value in (target.domains[name].draw(c) for _ in range(_DRAWS))
        }
        return [value for value in drawn.values() if not tensors(value)][:4]
    return []


def _first_call(registry: Registry, program: Program) -> Call | None:
    step = program.calls[0]
    is_whole = all(each.args for each in program.steps if each.method)
    return None if step.refs or not is_whole else Call.at(program, step, registry.catalog)


def repairs(
    registry: Registry, program: Program, attempts: int = 1, **options: Value
) -> Iterator[Program]:
    """Yield `program` with its first call made valid."""
    call, earlier = _first_call(registry, program), None
    for seed in _SEEDS:
        with contextlib.suppress(*NONSENSE):
            rng = random.Random(seed)
            if fixed := call and registry[call.target].repair(
                call, rng, attempts=attempts, **options
            ):
                if fixed == earlier:
                    return  # There seems to be only one way to repair it.
                earlier = fixed
                yield with_call_changed(program, program.calls[0], fixed)


def move_channels_last(program: Program) -> Iterator[Program]:
    """The data format can only be dropped together with a transposition of the input."""
    formats = [address for address, value in walk(program) if value == "channels_first"]
    if not formats or not (inputs := tensors(program.calls[0])):
        return
    plain, (at, x) = functools.reduce(drop, formats, program), next(iter(inputs.items()))
    for axis in range(min(x.rank - 1, 3)):
        data = np.moveaxis(array(x), axis, -1)
        yield put(
            plain,
            (program.index(program.calls[0]), *at),
            with_data(Tensor(data.shape, x.dtype), data),
        )


def declared_passes(registry: Registry, is_valid: bool) -> list[Pass]:
    # Repairing takes as long as a run, and each round comes to the same variants.
    repaired: dict[str, list[Program]] = {}

    def try_other_values(program: Program) -> Iterator[Program]:
        for address in (address for address, _ in walk(program) if len(address) == 2):
            yield from (put(program, address, x) for x in alternatives(registry, program, address))

    def shrink_named_sizes(program: Program) -> Iterator[Program]:
        call = _first_call(registry, program)
        sizes = registry[call.target].context(call).sizes if call else {}
        for name, size in sizes.items():
            for new in _smaller(size):
                yield from repairs(registry, program, sizes=sizes | {name: new})

    def needs_repair(program: Program) -> bool:
        call = _first_call(registry, program)
        return bool(call and registry[call.target].label(call).validity != "valid")

    def simplify_and_repair(program: Program) -> Iterator[Program]:
        cost = complexity(program)
        for a_pass in _BREAKING_PASSES:
            for key, variant in {canonical(each): each for each in a_pass(program)}.items():
                if key not in repaired:
                    is_apt = complexity(variant) < cost and needs_repair(variant)
                    repaired[key] = list(repairs(registry, variant)) if is_apt else []
                yield from repaired[key]

    for_valid = [shrink_named_sizes, simplify_and_repair] if is_valid else []
    return [move_channels_last, try_other_values, *for_valid]


def _smaller(size: int | tuple[int, ...]) -> list[Value]:
    """Return smaller values for a named size, or for a run of sizes."""
    if isinstance(size, int):
        return [new for new in (1, 2, size - 1) if new not in (size, 0)]
    runs = (size[:i] + new + size[i + 1 :] for i in range(len(size)) for new in ((), (1,), (2,)))
    return [run for run in runs if run != size]
