"""Draws how a model is written: its style, its blocks, and the habits of each."""

from dataclasses import replace

from kerasfuzz.corpus.blocks import KINDS, blocks_of, graph_of
from kerasfuzz.corpus.habits import HABITS, objection
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import Address, Ref, Value, put
from kerasfuzz.fuzz.mutation.structure import Editor

_STYLES = ("functional", "functional", "sequential", "subclassed", "subclassed")
# A kind that does not fit is drawn again, and most kinds fit few places.
_KINDS = (*KINDS, "layer", "functional", "lambda")
_ATTEMPTS = 4
_BLOCKS = (0, 1, 1, 1, 2, 2, 3)
# A check costs the same however many habits it has, and minimizing drops those that play no part.
_HABIT_CHANCE = 0.3
_CHANCES = {"made": 0.5, "kept": 0.6, "name": 0.25, "weights": 0.2, "train_step": 0.15}
_CHANCES |= {"shapes": 0.5, "output_shape": 0.5, "training": 0.45, "mask": 0.45, "late": 0.6}
# As in swarm testing, each model has its own factor on those. One with few habits gets past the
# known faults, and one with many meets those that need three at once.
_FACTORS = (0.4, 1, 1, 2)


def _trying(program: Program, at: Address, value: Value, editor: Editor) -> Program:
    """Put `value` at this place in the model's step, if the model can be written so."""
    changed = put(program, (program.index(program.models[0]), *at), value)
    graph = graph_of(changed, changed.models[0])
    return program if objection(graph, editor.registry.catalog) else changed


def _with_a_block(program: Program, editor: Editor) -> Program:
    rng, model = editor.rng, program.models[0]
    calls = [Ref(call.name) for call in graph_of(program, model).calls]
    fitting = []
    for kind in rng.choices(_KINDS, k=_ATTEMPTS):
        ends = sorted(rng.choices(range(len(calls)), k=rng.randint(1, 2)))
        block = {"calls": calls[ends[0] : ends[-1] + 1], "as": kind}
        changed = _trying(program, ("blocks",), [*blocks_of(model), block], editor)
        fitting += [] if changed is program else [changed]
    # Few places part the calls of a shared layer, so one that does is taken.
    return max(fitting, key=lambda x: len(graph_of(x, x.models[0]).shared), default=program)


def with_habits(program: Program, editor: Editor) -> Program:
    """Give the model and each of its blocks some more."""
    if not program.models:  # Such as a load from a file that nothing wrote.
        return program
    rng, model = editor.rng, program.models[0]
    if "habits" not in model.args:
        program = _trying(program, ("habits",), {}, editor)
    places: list[Address] = [("habits",), *(("blocks", i) for i in range(len(blocks_of(model))))]
    factor = rng.choice(_FACTORS)
    for at, name in ((at, name) for at in places for name in HABITS):
        if rng.random() < factor * _CHANCES.get(name, _HABIT_CHANCE):
            program = _trying(program, (*at, name), rng.choice(HABITS[name].choices), editor)
    model = program.models[0]
    args = {name: value for name, value in model.args.items() if value != {}}
    return put(program, (program.index(model),), replace(model, args=args))


def rewritten(program: Program, editor: Editor) -> Program:
    """Write the first model of a whole program in another way."""
    if (style := editor.rng.choice(_STYLES)) != "functional":
        is_optional = "optional" in program.models[0].args
        program = program if is_optional else _trying(program, ("style",), style, editor)
    for _ in range(editor.rng.choice(_BLOCKS)):
        program = _with_a_block(program, editor)
    return with_habits(program, editor)
