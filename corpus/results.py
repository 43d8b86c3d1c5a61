"""Reads from a run what each step gave, as tensors that could be written in its place."""

from collections.abc import Callable
from typing import TypeAlias

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import DTYPES, is_spellable, narrowed, with_data
from kerasfuzz.corpus.failure import Leaf, Outcome
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.values import Ref, Tensor, find, map_each

Results: TypeAlias = dict[Ref, Tensor]
# Gives the results of as many of a program's calls as can be run.
ResultsOf: TypeAlias = Callable[[Program], Results]


def _variables(writer: Writer, step: Step) -> tuple[str, str]:
    """Return where the script keeps a step's real result, and its symbolic one."""
    if writer.outputs(writer.running_steps) == [step]:
        return "y", "symbolic"
    return writer.variable(step.name), writer.variable(step.name, "symbolic")


def with_results(writer: Writer, *returns: str) -> Script:
    """Return the script of `render_forward`, made to report what every call gave."""
    variables = (name for step in writer.program.calls for name in _variables(writer, step))
    return writer.script(*dict.fromkeys(("symbolic", "y", *variables, *returns)))


def _tensor(real: Leaf, symbolic: Leaf | None) -> Tensor | None:
    shape, dtype = tuple(size or 0 for size in real.shape), narrowed(real.dtype)
    if dtype not in DTYPES or 0 in shape or not is_spellable(Tensor(shape, dtype)):
        return None
    static = symbolic.shape if symbolic and symbolic.fits(real) and None in symbolic.shape else None
    return None if real.data is None else with_data(Tensor(shape, dtype, static=static), real.data)


def read_results(writer: Writer, outcome: Outcome) -> Results:
    results = {}
    for step in writer.program.calls:
        real, symbolic = (outcome.values.get(name, []) for name in _variables(writer, step))
        for index, leaf in enumerate(real):
            tensor = _tensor(leaf, symbolic[index] if len(symbolic) == len(real) else None)
            if tensor and leaf.path in ("", f"[{index}]"):
                results[Ref(step.name, (index,) if leaf.path else ())] = tensor
    return results


def resolved(program: Program, step: Step, results: Results, catalog: Catalog) -> Call:
    """Return the call of `step`, with each result that is known in the place of its `Ref`."""
    call = Call.at(program, step, catalog)

    def value(_: object, ref: Ref) -> object:
        source = program.by_name[ref.name]
        return source.args["value"] if source.is_literal else results.get(ref, ref)

    return map_each(Ref, call, value) if find(Ref, call) else call
