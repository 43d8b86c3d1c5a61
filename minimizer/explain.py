"""Varies each part of a minimal program, and says which parts the failure depends on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from kerasfuzz.corpus.data import filled, resized
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import expression, listed
from kerasfuzz.corpus.values import (
    Address,
    Ref,
    Value,
    dotted,
    drop,
    find,
    map_tensors,
    put,
    tensors,
    walk,
)
from kerasfuzz.minimizer.passes import with_size_on_axis

# Whether a variant still fails, or None if it cannot be compared, being invalid for instance.
Fails: TypeAlias = Callable[[Program], bool | None]
# Other values worth trying for the argument at an address.
Alternatives: TypeAlias = Callable[[Address], Iterable[Value]]

_SIZES = (1, 2, 3, 4, 5)
# With fewer sizes to compare, any outcome looks like a threshold.
_FEWEST_SIZES = 4
# More conditions than this only describe the shapes that the script shows anyway.
_MAX_CONDITIONS = 3
# An argument with a longer value goes by its name alone.
_MAX_VALUE = 60


def _name(program: Program, address: Address) -> str:
    """An argument goes by its own name, and by its step's as well if another step has it too."""
    if address[0] == "settings":
        return dotted(address)
    step = program.steps[int(address[0])]
    if step.verb == "value":
        return dotted((step.name, *address[2:]))
    is_shared = sum(address[1] in each.args for each in program.steps) > 1
    return dotted((step.name, *address[1:]) if is_shared else address[1:])


def _arguments(program: Program, fails: Fails, alternatives: Alternatives) -> Iterator[str]:
    for address, value in walk(program):
        if len(address) != 2 or find(Ref, value):
            continue
        name = _name(program, address)
        if tensors(value):
            is_argument = program.steps[int(address[0])].verb in ("new", "call")
            if is_argument and fails(drop(program, address)) is False:
                yield f"Passes without `{name}`."
            continue
        others = {expression(x): x for x in alternatives(address)}
        others.pop(own := expression(value), None)
        verdicts = {text: fails(put(program, address, other)) for text, other in others.items()}
        failing = [f"`{text}`" for text, verdict in verdicts.items() if verdict]
        passing = [f"`{text}`" for text, verdict in verdicts.items() if verdict is False]
        if fails(drop(program, address)) is False:
            passing.insert(0, "the default")
        if passing:
            shown = f"`{name}={own}`" if len(own) <= _MAX_VALUE else f"this `{name}`"
            also = f" (also {listed(failing)})" if failing else ""
            yield f"Fails with {shown}{also}, but not with {listed(passing, 'or')}."


def _threshold(verdicts: dict[int, bool | None]) -> str | None:
    """Say which sizes fail, if one limit parts them from those that pass."""
    failing, passing = ([n for n, x in verdicts.items() if x is side] for side in (True, False))
    if not passing or len(failing + passing) < _FEWEST_SIZES:
        return None
    if min(failing) > max(passing):
        return f"is longer than {max(passing)}"
    if max(failing) < min(passing):
        return "has size 1" if min(passing) == 2 else f"is shorter than {min(passing)}"
    return None


def _sizes(program: Program, fails: Fails) -> Iterator[str]:
    said, conditions = set(), []
    for address, tensor in tensors(program).items():
        for axis, size in enumerate(tensor.shape):
            verdicts: dict[int, bool | None] = {size: True}
            for new in (n for n in _SIZES if n != size):
                shape = (*tensor.shape[:axis], new, *tensor.shape[axis + 1 :])
                verdicts[new] = fails(put(program, address, resized(tensor, shape)))
                if verdicts[new] is None and (axis, size) not in said:
                    verdicts[new] = fails(with_size_on_axis(program, axis, size, new))
            said.add((axis, size))
            if condition := _threshold(verdicts):
                conditions.append(f"axis {axis} of `{_name(program, address)}` {condition}")
    if 0 < len(conditions) <= _MAX_CONDITIONS:
        yield f"Of the sizes tried, it fails only if {listed(conditions)}."


def _scalars(program: Program, fails: Fails) -> Iterator[str]:
    """Minimizing drops every axis that it can, so a scalar need not be part of the cause."""
    vectors = map_tensors(program, lambda _, x: x if x.rank else resized(x, (1,)))
    if vectors != program and fails(vectors) is False:
        yield "Fails with a scalar, but not with the same value in a vector."


def _data(program: Program, fails: Fails) -> Iterator[str]:
    if fails(map_tensors(program, lambda _, x: filled(x, None))) is False:
        yield "The values matter: distinct ones between 0.1 and 0.9 do not show it."
    for address, tensor in tensors(program).items():
        # No note comes of this, but the trigger does: whose values is it that matter?
        fails(put(program, address, replace(tensor, values=None, fill=None)))
        if tensor.dtype in ("float32", "bool", "string"):
            continue
        if fails(put(program, address, replace(tensor, dtype="float32"))) is False:
            yield f"Fails with {tensor.dtype} `{_name(program, address)}`, but not with float32."
    known = map_tensors(program, lambda _, x: replace(x, static=None))
    if known != program and fails(known) is False:
        yield "Fails only when the symbolic call has a size of None."


def explain(
    program: Program, fails: Fails, alternatives: Alternatives = lambda address: ()
) -> list[str]:
    return [
        *_arguments(program, fails, alternatives),
        *_data(program, fails),
        *_scalars(program, fails),
        *_sizes(program, fails),
    ]
