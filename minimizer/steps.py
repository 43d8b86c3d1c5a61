"""Passes that take steps out of a program."""

from collections.abc import Iterator
from dataclasses import replace

from kerasfuzz.corpus.program import Program, Step, unused_name
from kerasfuzz.corpus.results import Results, ResultsOf
from kerasfuzz.corpus.values import Ref
from kerasfuzz.minimizer.passes import Pass


def _that_still_call(*variants: Program) -> Iterator[Program]:
    return (variant.pruned() for variant in variants if variant.calls)


def keep_one_result(program: Program) -> Iterator[Program]:
    """Keep one call and what it needs, the earliest call first."""
    for step in program.calls:
        yield program.until(step)


def delete_steps(program: Program) -> Iterator[Program]:
    """What takes a step's result goes with it."""
    yield program.pruned()
    for step in reversed(program.steps):
        yield from _that_still_call(program.without([step.name]))


def bypass_steps(program: Program) -> Iterator[Program]:
    """Hand on a step's input in the place of its result."""
    for step in program.steps:
        for ref in step.refs if step.verb == "call" else ():
            yield from _that_still_call(
                program.replacing({Ref(step.name): ref}).without([step.name])
            )


def write_tensors_in_place(program: Program) -> Iterator[Program]:
    """A tensor needs a step of its own only to be shared, or to be a model's input."""
    if not program.model_steps:
        yield program.inlined()


def _with_literals(program: Program, results: Results) -> Program:
    """Write tensors for results. In a model, one becomes the input in the place of all others."""
    if not program.model_steps or len(results) > 1:
        return program.replacing(results)
    [(ref, tensor)] = results.items()
    given = Step("value", unused_name("x", program.by_name), {"value": tensor})
    steps = [given, *program.replacing({ref: Ref(given.name)}).steps]
    fed = {"inputs": Ref(given.name), "x": Ref(given.name)}
    return program.with_steps(
        replace(step, args={name: fed.get(name, x) for name, x in step.args.items()})
        if step.verb == "model" or step.method
        else step
        for step in steps
    )


def replace_results(results_of: ResultsOf) -> Pass:
    """Return the pass that writes a tensor in the place of the step that computed it."""

    def replace_results_with_tensors(program: Program) -> Iterator[Program]:
        results = results_of(program) if program.has_data_flow else {}
        for step in reversed(program.calls):
            taken = {ref: results[ref] for ref in step.refs if ref in results}
            if taken:  # Boldest: this call alone, on the very data that it got.
                yield program.replacing(taken).until(step)
        for step in reversed(program.calls):
            if own := {ref: tensor for ref, tensor in results.items() if ref.name == step.name}:
                yield from _that_still_call(_with_literals(program, own).without([step.name]))

    return replace_results_with_tensors


STEP_PASSES: list[Pass] = [keep_one_result, delete_steps, bypass_steps, write_tensors_in_place]
