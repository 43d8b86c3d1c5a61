"""Gives an optimizer several steps: its state shows only from the second on."""

from kerasfuzz.corpus.calls import Call, with_call_added
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.mutation.structure import Editor

# Enough for two rounds of accumulation or of averaging, at the periods that are drawn.
_FEWEST_STEPS, _MOST_STEPS = 2, 6


def stepped(call: Call, editor: Editor) -> Program:
    """Return a program that makes `call`, then calls its object again with other arguments."""
    program, target = call.alone(), editor.registry[call.target]
    for _ in range(editor.rng.randint(_FEWEST_STEPS, _MOST_STEPS) - 1):
        later = target.repair(call, editor.rng, fresh=call.args, pinned=call.init, attempts=1)
        if later and target.label(call, later).validity == "valid":
            program = with_call_added(program, later, program.calls[0].receiver)
    return program
