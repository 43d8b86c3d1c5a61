"""Makes valid cases of a recorded program, at several sizes."""

import contextlib
import itertools
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.data import narrowed
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import canonical, with_default_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.scaling import shrunk, with_few_rows
from kerasfuzz.corpus.validation import check_limits, validated
from kerasfuzz.corpus.values import map_tensors, placed
from kerasfuzz.fuzz.recording.fills import with_fills, with_own_data
from kerasfuzz.fuzz.targets.registry import Registry

_Data: TypeAlias = Callable[[Program], Program]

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
    ways = [
        map_tensors(x.args, lambda _, t: (t.shape[1:], t.dtype, t.keras_mask is None))
        for x in program.calls
    ]
    return program.without(
        x.name for at, x in enumerate(program.calls) if ways[at] in ways[at + 1 :]
    )


def _with_a_call(program: Program, registry: Registry) -> Program:
    """A case calls something. For an object that was only made, its declaration knows a call."""
    if program.calls:
        return program
    made = program.steps[0]
    can_generate = made.api in registry.targets
    if call := can_generate and registry[made.api].generate(random.Random(0), made.args):
        return Program(call.alone().steps, program.settings)
    raise InputError("it failed before any call, and no call fits its arguments")


@dataclass(frozen=True)
class CaseMaker:
    registry: Registry
    # It may know more of the user's own classes than the workers do.
    catalog: Catalog

    def _valid(self, program: Program, data: _Data) -> Program:
        completed = placed(validated(data(_within_limits(program)), self.catalog))
        return _with_a_call(completed, self.registry)

    def case(self, program: Program, data: _Data = with_fills) -> Program:
        """Return it as it will be read back, or raise an `InputError` that says why not."""
        stored = with_default_data(self._valid(_without_repeats(program), data))
        return validated(stored, self.catalog)

    def forms(self, program: Program) -> Iterator[tuple[Program, bool]]:
        """Yield it from the quickest to run to the closest to what the user had.

        Each comes with whether it holds the user's data, as none does before all fills are tried.
        """
        seen = set()
        # NumPy's floats have 64 bits, of which Keras's documents say little.
        narrow = map_tensors(program, lambda _, x: replace(x, dtype=narrowed(x.dtype)))
        sizes = shrunk(narrow, _SMALL), shrunk(narrow, _MIDDLING), with_few_rows(narrow), program
        for data, sized in itertools.product((with_fills, with_own_data), sizes):
            with contextlib.suppress(InputError):
                if canonical(case := self._valid(sized, data)) not in seen:
                    seen.add(canonical(case))
                    yield case, data is with_own_data
