"""Makes valid cases of a recorded program, at several sizes."""

import contextlib
import random
from collections.abc import Callable, Iterator

from corpus.api import Catalog
from corpus.errors import InputError
from corpus.formats import canonical, with_default_data
from corpus.program import Program
from corpus.scaling import shrunk, with_few_rows
from corpus.validation import check_limits, validated
from corpus.values import map_tensors, placed
from fuzz.recording.fills import with_fills, with_own_data
from fuzz.targets.registry import Registry

# The units to which sizes are shrunk.
_SMALL, _MIDDLING = 8, 32


def _within_limits(program: Program) -> Program:
    for smaller in (program, with_few_rows(program), shrunk(program, _MIDDLING)):
        with contextlib.suppress(InputError):
            check_limits(smaller)
            return smaller
    return shrunk(program, _SMALL)


def _without_repeats(program: Program) -> Program:
    """A layer or a loss that is called twice in one way shows nothing new, unless it has state."""
    is_stateful = any(step.method or step.args.get("stateful") for step in program.steps)
    if is_stateful or program.model_steps:
        return program
    ways = [map_tensors(x.args, lambda _, t: (t.shape[1:], t.dtype, t.keras_mask is None)) for x in program.calls]
    return program.without(x.name for at, x in enumerate(program.calls) if ways[at] in ways[at + 1 :])


def with_a_call(program: Program, registry: Registry) -> Program:
    """A case calls something. For an object that was only made, its declaration knows a call."""
    if program.calls:
        return program
    made = validated(program, registry.catalog).steps[0]
    can_generate = made.api in registry.targets
    if call := can_generate and registry[made.api].generate(random.Random(0), made.args):
        return Program(call.alone().steps, program.settings)
    raise InputError("it failed before any call, and no call fits its arguments")


def case_of(
    program: Program, catalog: Catalog, data: Callable[[Program], Program] = with_fills
) -> Program:
    """Return it as it will be read from its file, or raise an `InputError` that says why not."""
    case = validated(data(_within_limits(_without_repeats(program))), catalog)
    return validated(with_default_data(case), catalog)


def forms(program: Program, catalog: Catalog) -> Iterator[Program]:
    """Yield it from the quickest to run to the closest to what the user had."""
    small, seen = shrunk(program, _SMALL), set()
    sized = [(small, with_fills), (small, with_own_data), (shrunk(program, _MIDDLING), with_fills)]
    sized += [
        (x, data) for x in (with_few_rows(program), program) for data in (with_fills, with_own_data)
    ]
    for each, data in sized:
        with contextlib.suppress(InputError):
            case = placed(validated(data(_within_limits(each)), catalog))
            if canonical(case) not in seen:
                seen.add(canonical(case))
                yield case
