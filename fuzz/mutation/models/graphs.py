"""Draws the graph of a model: its layers and ops, its inputs and its outputs."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from kerasfuzz.corpus.calls import Call, with_call_added
from kerasfuzz.corpus.data import filled
from kerasfuzz.corpus.models import DEVICES
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import Ref, Tensor, tensors
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.fuzz.mutation import structure
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.mutation.training import ready_for_batches

# Gives the calls of a model, each with its own tensors, or None if this attempt came to nothing.
Graph: TypeAlias = Callable[[Editor], Program | None]

# Enough for several batches and a short last one.
_SAMPLES = (4, 5, 5, 6, 7)
LONGEST = 4
# What people write between layers. None of these mixes samples, unless it is given axis 0.
_OPS = "add multiply subtract relu tanh sigmoid square negative concatenate softmax expand_dims"
_MASK_MAKERS = ("keras.layers.Embedding", "keras.layers.Masking")
_RESTRAINTS = {
    "kernel_regularizer": "l2",
    "activity_regularizer": "l2",
    "bias_constraint": "non_neg",
}
_GROWING: list[structure.Mutation] = [
    *[structure.append_a_step] * 4,
    structure.call_an_object_again,
]


def _layer(editor: Editor, name: str, **arguments: object) -> Call:
    return Call.of(editor.registry.catalog[f"keras.layers.{name}"], arguments)


def _then(program: Program, editor: Editor, name: str, source: str, **init: object) -> Program:
    call = _layer(editor, name, **init)
    return with_call_added(program, replace(call, args={"inputs": Ref(source)}))


def _tip(program: Program) -> str:
    return program.calls[-1].name


def _dense(program: Program, editor: Editor, **init: object) -> Program:
    return _then(program, editor, "Dense", _tip(program), units=2, **init)


def _an_activation(program: Program, editor: Editor) -> Program:
    return _dense(program, editor, activation="tanh")


def _an_op(program: Program, editor: Editor) -> Program:
    op = editor.registry.catalog[f"keras.ops.{editor.rng.choice(('tanh', 'sin', 'square'))}"]
    return with_call_added(program, Call.of(op, {"x": Ref(_tip(program))}))


def _a_shared_layer(program: Program, editor: Editor) -> Program:
    program = _dense(_dense(program, editor), editor)
    again = _layer(editor, "Dense", inputs=Ref(_tip(program)))
    return with_call_added(program, again, program.calls[-1].receiver)


def _state(program: Program, editor: Editor) -> Program:
    return _then(program, editor, "BatchNormalization", _tip(program), momentum=0.5)


def _a_restraint(program: Program, editor: Editor) -> Program:
    kinds = editor.rng.sample(list(_RESTRAINTS), editor.rng.randint(1, 2))
    return _dense(program, editor, **{kind: _RESTRAINTS[kind] for kind in kinds})


def _a_branch(program: Program, editor: Editor) -> Program:
    fork = _tip(program)
    return _then(_then(program, editor, "Dense", fork, units=1), editor, "Dense", fork, units=2)


def _beside(program: Program, dtype: str) -> Tensor:
    return Tensor((program.calls[0].args["inputs"].shape[0], 2), dtype)


def _another_input(program: Program, editor: Editor) -> Program:
    inputs = [Ref(_tip(program)), _beside(program, "float32")]
    return with_call_added(program, _layer(editor, "Concatenate", inputs=inputs))


def _an_input_that_may_be_left_out(program: Program, editor: Editor) -> Program:
    program, mask = _dense(program, editor), _beside(program, "bool")
    return with_call_added(program, _layer(editor, "Softmax", inputs=Ref(_tip(program)), mask=mask))


_ADDITIONS = [
    *(_an_activation, _an_op, _a_shared_layer, _a_shared_layer, _state, _state),
    *(_a_restraint, _a_restraint, _a_branch, _a_branch, _a_branch),
    *(_another_input, _an_input_that_may_be_left_out),
]


def dense_layers(editor: Editor) -> Program:
    """An ordinary model, for when what is done with it matters more than what it is."""
    rng = editor.rng
    x = filled(Tensor((rng.choice(_SAMPLES), rng.randint(1, 3))), rng.choice((None, "signed")))
    program = _layer(editor, "Dense", units=rng.randint(1, 3), inputs=x).alone()
    for addition in rng.sample(_ADDITIONS, rng.choice((0, 1, 1, 2, 2, 3))):
        program = addition(program, editor)
    return program


def sequences(editor: Editor) -> Program:
    """It takes any length, and gives one vector for each sample."""
    x = Tensor((max(_SAMPLES), LONGEST, 2), fill="signed")
    name, init = editor.rng.choice(
        [("Dense", {"units": 2}), ("SimpleRNN", {"units": 2, "return_sequences": True})]
    )
    program = (
        _layer(editor, name, **init).giving("sequences" if "RNN" in name else "inputs", x).alone()
    )
    return _then(program, editor, "GlobalAveragePooling1D", program.calls[0].name)


def divisible_layers(editor: Editor) -> Program:
    """Every size is a multiple of the number of devices."""
    x = Tensor((DEVICES * editor.rng.randint(1, 2), DEVICES), fill="signed")
    program = _layer(editor, "Dense", units=DEVICES, inputs=x).alone()
    for name in editor.rng.sample(("BatchNormalization", "LayerNormalization", "Dense"), k=2):
        sizes = {"units": DEVICES} if name == "Dense" else {}
        program = _then(program, editor, name, program.calls[-1].name, **sizes)
    return program


def _one_of(editor: Editor, names: Sequence[str], **given: object) -> Program | None:
    """Return a valid call of one of these layers, on a batch of several samples."""
    target, rng = editor.registry[editor.rng.choice(names)], editor.rng
    given = {name: value for name, value in given.items() if name in target.domains}
    with contextlib.suppress(*NONSENSE):
        call = target.generate(rng, given, attempts=3)
        call = call and target.repair(call, rng, pinned=given, sizes={"B": rng.choice(_SAMPLES)})
        inputs = tensors(call.args).values() if call else ()
        if call and inputs and not any(x.dtype == "string" for x in inputs):
            return ready_for_batches(call.alone())
    return None


def _layers(editor: Editor, method: str = "") -> list[str]:
    targets = (editor.registry[name] for name in editor.registry.select(["keras.layers.*"]))
    return [t.name for t in targets if not t.is_guessed and (not method or method in t.api.methods)]


def any_layer(editor: Editor) -> Program | None:
    return _one_of(editor, _layers(editor))


def layer_with(method: str) -> Graph:
    """One layer that has this method, on ordinary data."""
    return lambda editor: _one_of(editor, _layers(editor, method), lora_rank=None, quantize=None)


def any_graph(editor: Editor) -> Program | None:
    """Branches, merges, shared layers, ops between layers, and masks through all of them."""
    rng = editor.rng
    start = rng.choice((_MASK_MAKERS, _MASK_MAKERS, ["keras.layers.Dense"], _layers(editor)))
    program = _one_of(editor, start, mask_zero=True)
    growing = replace(editor, neighbours=[f"keras.ops.{name}" for name in _OPS.split()], donors=())
    for mutation in rng.choices(_GROWING, k=rng.randint(1, 4)):
        program = program and ready_for_batches(mutation(program, growing) or program)
    return program
