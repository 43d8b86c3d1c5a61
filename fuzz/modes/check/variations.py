"""The example's close neighbours. They are always tried, so that common faults need no luck."""

import contextlib
import itertools
import random
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import resized
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.scaling import with_unknown_batch
from kerasfuzz.corpus.training import PLAIN_LOSS, SGD
from kerasfuzz.corpus.values import Object, Shape, Tensor, map_tensors, put, tensors
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.fuzz.mutation.training import in_a_model
from kerasfuzz.fuzz.targets.example import (
    LAST_STEP,
    ExampleTarget,
    batch_size,
    numbers,
    with_batch_size,
)

# A variation with the costly properties that it puts to the test.
Variation = tuple[Call, Collection[str]]

_DRAWS = 12


def _renumbered(call: Call, new: Mapping[int, int]) -> Call:
    """Change a number wherever it stands, since equal ones may have to stay equal."""
    init = {name: new.get(x, x) if type(x) is int else x for name, x in call.init.items()}
    args = map_tensors(
        call.args, lambda _, x: resized(x, (*x.shape[:1], *(new.get(n, n) for n in x.shape[1:])))
    )
    return replace(call, init=init, args=args)


def _sizes(call: Call) -> list[int]:
    return sorted({size for address, size in numbers(call).items() if len(address) > 1} - {1})


def other_sizes(target: ExampleTarget) -> Iterator[Variation]:
    """One more turns each even size odd, and each odd one even."""
    example = target.example
    for size in _sizes(example):
        yield _renumbered(example, {size: size + 1}), ()


def other_batch_sizes(target: ExampleTarget) -> Iterator[Variation]:
    example, size = target.example, batch_size(target.example)
    for other in sorted({1, size + 3} - {size}):
        yield with_batch_size(example, other), ("short batch",)
    if target.api.kind == "layer":
        yield _with_unknown_batch_size(example), ("compiled",)


def _with_unknown_batch_size(call: Call) -> Call:
    batch = (batch_size(call),)
    args = map_tensors(
        call.args,
        lambda _, x: with_unknown_batch(x) if x.shape[:1] == batch else x,
    )
    return replace(call, args=args)


def other_arguments(target: ExampleTarget) -> Iterator[Variation]:
    """An argument that `get_config` loses shows only when it differs from its default."""
    example, c = target.example, target.context(target.example)
    c.rng = random.Random(0)
    for name, domain in target.domains.items():
        if tensors(example.arguments.get(name)):
            continue
        c.focus(name)
        usual = (c[name], target.api.parameters[name].default)
        with contextlib.suppress(*NONSENSE):
            drawn = [x for x in (domain.draw(c) for _ in range(_DRAWS)) if x not in usual]
            section = target.api.section_of(name)
            for value in drawn[:1]:
                costly = ["save and load", "inference", "randomness"] if section == "init" else []
                yield put(example, (section, name), value), costly


def other_data(target: ExampleTarget) -> Iterator[Variation]:
    """Finite differences judge only a small tensor, so the signed data also comes in one."""
    example = target.example
    sizes = {size: min(size, 2 + index) for index, size in enumerate(_sizes(example))}
    small = with_batch_size(_renumbered(example, sizes), min(batch_size(example), 2))
    for call, fill in ((example, "zeros"), (example, "signed"), (small, "signed")):
        for address, tensor in tensors(call).items():
            if tensor.is_float:
                call = put(call, address, replace(tensor, fill=fill))
        yield call, ("gradients",)


def with_a_mask(target: ExampleTarget) -> Iterator[Variation]:
    address, first = next(iter(tensors(target.example.args).items()))
    if target.api.kind == "layer" and first.is_float and first.rank > 2:
        masked = replace(first, keras_mask=Tensor(first.shape[:-1], "bool"))
        yield put(target.example, ("args", *address), masked), ()


def other_steps(target: ExampleTarget) -> Iterator[Variation]:
    """A schedule changes its formula at the steps that its arguments name."""
    example = target.example
    named = {x for x in example.with_defaults.values() if type(x) is int and 0 < x < LAST_STEP}
    for address, tensor in tensors(example).items():
        for step in sorted({0, LAST_STEP, *named, *(each + 1 for each in named)}):
            yield put(example, address, replace(tensor, values=(step,))), ("compiled",)


# By role, where it takes no batch.
_MAKERS: dict[str, tuple[Callable[[ExampleTarget], Iterator[Variation]], ...]] = {
    "schedule": (other_steps,),
    "regularizer": (other_sizes, other_data),
    "constraint": (other_sizes, other_data),
    "initializer": (),
    "callback": (),
}


def close_variations(target: ExampleTarget) -> list[Variation]:
    if target.api.role == "optimizer":  # Its gradients have no batch, and fit its variables.
        return [*other_arguments(target), *itertools.islice(other_data(target), 2)]
    makers = _MAKERS.get(target.api.role, (other_sizes, other_batch_sizes, other_data, with_a_mask))
    return [variation for make in (*makers, other_arguments) for variation in make(target)]


def trained(example: Call, output: Shape) -> Program:
    """Return a model of the example that fits three samples in batches of two."""
    compiling = {  # This loss takes any float output.
        "loss": Object(PLAIN_LOSS),
        "optimizer": Object(SGD),
    }
    data = {"y": Tensor((3, *output[1:]), place="train.y"), "batch_size": 2}
    three = _with_unknown_batch_size(with_batch_size(example, 3))
    return in_a_model(three.alone(), compiling, data)
