"""Mutations of what a program does with its model."""

from collections.abc import Callable
from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.program import Program, Step, unused_name
from kerasfuzz.corpus.training import ENTRY_POINTS
from kerasfuzz.corpus.values import Ref, find, put
from kerasfuzz.fuzz.mutation.arguments import drop_an_argument, redraw_an_argument
from kerasfuzz.fuzz.mutation.models.habits import with_habits
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.targets.model_labels import model_calls

# Other steps depend on these, so a step's own declaration cannot change them.
_TIED = ("filepath", "loss", "optimizer", "validation_data", "format", "lengths")


def _entries(program: Program) -> list[Step]:
    return [step for step in program.model_steps if step.method in ENTRY_POINTS]


def with_options(program: Program, step: Step, new: Call) -> Program:
    kept = {n: x for n, x in step.args.items() if n in _TIED or find(Ref, x)}
    return put(program, (program.index(step),), replace(step, args=new.arguments | kept))


def change_an_option(program: Program, editor: Editor) -> Program | None:
    name, call = editor.rng.choice(list(model_calls(program, editor.registry).items()))
    step, target = program.by_name[name], editor.registry.targets.get(call.target)
    mutation = editor.rng.choice((redraw_an_argument, redraw_an_argument, drop_an_argument))
    if not target or step.verb == "model" or not (new := mutation(call, target, editor.rng)):
        return None
    return with_options(program, step, new)


def repeat_an_entry_point(program: Program, editor: Editor) -> Program | None:
    if not (entries := _entries(program)):
        return None
    step, after = sorted(editor.rng.choices(entries, k=2), key=program.index)
    again = replace(step, name=unused_name(step.name, program.by_name), receiver=after.receiver)
    at = program.index(after) + 1
    return program.with_steps([*program.steps[:at], again, *program.steps[at:]])


def delete_an_entry_point(program: Program, editor: Editor) -> Program | None:
    entries = _entries(program)
    return program.without([editor.rng.choice(entries).name]).pruned() if entries[1:] else None


MUTATIONS: list[Callable[[Program, Editor], Program | None]] = [
    *[change_an_option] * 4,
    with_habits,
    repeat_an_entry_point,
    delete_an_entry_point,
]
