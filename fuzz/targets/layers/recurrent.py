"""Recurrent layers, their cells, and the wrappers that work along time."""

from collections.abc import Sequence
from typing import Any

from kerasfuzz.corpus.values import Arguments, Object
from kerasfuzz.fuzz.declaration import (
    FLAG,
    AnyRank,
    Context,
    Data,
    Domain,
    Either,
    Family,
    Forms,
    Formula,
    Instance,
    Int,
    Many,
    Mask,
    OneOf,
    Seq,
    Unsure,
    When,
)
from kerasfuzz.fuzz.declaration.record import Computation
from kerasfuzz.fuzz.targets.layers.convolution import (
    UNDILATED,
    per_axis,
    spans,
    window,
    window_fits,
)
from kerasfuzz.fuzz.targets.layers.recurrent_formulas import (
    along_time,
    gru_cell,
    lstm_cell,
    one_step,
    simple_cell,
)
from kerasfuzz.fuzz.targets.vocabulary import ACTIVATION, DROPOUT_RATE

layers = Family("keras.layers")

KINDS = ("keras.layers.LSTM", "keras.layers.GRU", "keras.layers.SimpleRNN")


def _option(c: Context, name: str) -> bool:
    """Read a flag of the recurrent layer, be it the target or the one that it wraps."""
    return bool(c.layer.init.get(name) if c.layer else c[name])


def _batch(c: Context) -> str:
    """A stateful layer keeps a state for each sample, so its batch size is fixed."""
    return "N" if _option(c, "stateful") else "B"


def _steps(c: Context) -> str:
    """An unrolled layer must know its number of steps."""
    return f"{_batch(c)} {'U' if _option(c, 'unroll') else 'T'}"


def _states(name: str, size: object, c: Context) -> list[Domain]:
    return [Data(f"{_batch(c)} {size}")] * (2 if "LSTM" in name else 1)


def _listed_or_bare(states: list[Domain]) -> Domain:
    return Either(Many(states), states[0]) if len(states) == 1 else Many(states)


def _own_states(c: Context) -> Domain:
    return _listed_or_bare(_states(c.api.name, "units", c))


def _cell_states(cell: Object | Sequence[Object], c: Context) -> Domain:
    """Stacked cells take a list with an entry for each cell."""
    if isinstance(cell, Object):
        return _listed_or_bare(_states(cell.name, cell.init["units"], c))
    each = [_states(one.name, one.init["units"], c) for one in cell]
    return Many([Many(states) if len(states) > 1 else states[0] for states in each])


SEQUENCE: dict[str, Domain] = {
    "sequences": When(lambda c: Data(f"{_steps(c)} C", masked=True)),
    "mask": When(lambda c: Mask(_steps(c))),
    "stateful": FLAG.given(0.25),
    "unroll": FLAG.given(0.25),
    "return_sequences": FLAG.given(0.6),
}

layers(
    "SimpleRNN GRU LSTM",
    **SEQUENCE,
    initial_state=When(_own_states),
    use_cudnn=OneOf("auto", False, wrong=["always"]).given(0.15),
)
layers(
    "SimpleRNNCell GRUCell LSTMCell",
    inputs=Data("B C"),
    sequence=Data("B C"),
    states=When(_own_states),
)

# Layers made of cells

CELL_OPTIONS: dict[str, Domain] = {
    "units": Int(1, 4),
    "activation": ACTIVATION.given(0.15),
    "use_bias": FLAG.given(0.15),
    "dropout": DROPOUT_RATE.given(0.1),
    "recurrent_dropout": DROPOUT_RATE.given(0.1),
}
CELL = Either(*(Instance(f"{kind}Cell", **CELL_OPTIONS) for kind in KINDS))
CELLS = Seq(CELL, (1, 3), list)

layers(
    "RNN",
    cell=Either(CELL, CELL, CELLS),
    **SEQUENCE,
    initial_state=When(lambda c: _cell_states(c.cell, c)),
)
layers(
    "StackedRNNCells",
    cells=CELLS,
    inputs=Data("B C"),
    states=When(lambda c: _cell_states(c.cells, c)),
)

# Convolutional LSTMs. Their states have spatial axes, so those sizes are fixed.


def Frames(rank: int) -> Domain:
    def choose(c: Context) -> Domain:
        frame = "C *D" if c.channels_first else "*D C"
        return Data(f"{_steps(c)} {frame}", rank=rank + 3, largest=5 if rank < 3 else 3)

    return When(choose)


def _frame_states(c: Context) -> Domain:
    rank = len(c.D)
    reaches = spans(c, rank) if c.padding.lower() == "valid" else [1] * rank
    axes = zip(c.D, reaches, per_axis(c.strides, rank), strict=True)
    frame = " ".join(str(max(size - reach, 0) // stride + 1) for size, reach, stride in axes)
    size = f"filters {frame}" if c.channels_first else f"{frame} filters"
    return Many(_states("LSTM", size, c))


for rank in (1, 2, 3):
    layers(
        f"ConvLSTM{rank}D",
        **SEQUENCE | {"sequences": Frames(rank)},
        **window(rank),
        initial_state=When(_frame_states),
        rules={"window fits the input": lambda c: window_fits(c, "D"), **UNDILATED},
    )

# Wrappers

LAYER_OPTIONS: dict[str, Domain] = {
    **CELL_OPTIONS,
    "return_sequences": FLAG.given(0.7),
    "return_state": FLAG.given(0.5),
    "go_backwards": FLAG.given(0.2),
    "stateful": FLAG.given(0.2),
    "unroll": FLAG.given(0.2),
}


def _backward_layer(c: Context) -> Domain:
    def similar(name: str = c.layer.name, **changes: Any) -> Object:
        init: Arguments = {**c.layer.init, "go_backwards": not _option(c, "go_backwards")}
        return Object(name, init | changes)

    wider = similar(units=c.layer.init["units"] + 1)
    flags = ("return_sequences", "return_state", "stateful")
    unlike = [c.layer, *(similar(c.layer.name, **{name: not _option(c, name)}) for name in flags)]
    if c.merge_mode in ("concat", None):
        return OneOf(*map(similar, KINDS), wider, wrong=unlike)
    return OneOf(*map(similar, KINDS), wrong=[*unlike, wider])


def _states_by_direction(c: Context) -> list[list[Domain]]:
    return [_states(x.name, x.init["units"], c) for x in (c.layer, c.backward_layer or c.layer)]


def _both_states(c: Context) -> Domain:
    forward, backward = _states_by_direction(c)
    # The list is cut in half, which says nothing of layers with unequal numbers of states.
    both = Many(forward + backward)
    return both if len(forward) == len(backward) else Unsure(both)


layers(
    "Bidirectional",
    layer=Either(*(Instance(kind, **LAYER_OPTIONS) for kind in KINDS)),
    merge_mode=OneOf("sum", "mul", "concat", "ave", None, wrong=["max"]).given(0.7),
    backward_layer=When(_backward_layer, chance=0.3),
    **SEQUENCE,
    initial_state=When(_both_states),
)

# Layers to apply at each step, with the shape of the whole sequence.
STEPWISE = [
    (Object("keras.layers.Dense", {"units": 3}), "B T *S C"),
    (Object("keras.layers.Dense", {"units": 1, "activation": "relu"}), "B T C"),
    (Object("keras.layers.Activation", {"activation": "tanh"}), "B T *S C"),
    (Object("keras.layers.Dropout", {"rate": 0.5}), "B T C"),
    (Object("keras.layers.LayerNormalization"), "B T *S C"),
    (Object("keras.layers.Flatten"), "B T *D C"),
    (Object("keras.layers.Conv1D", {"filters": 2, "kernel_size": 2, "padding": "same"}), "B T D C"),
    (Object("keras.layers.MaxPooling2D", {"padding": "same"}), "B T D E C"),
    (Object("keras.layers.GlobalMaxPooling1D"), "B T D C"),
    (Object("keras.layers.GRU", {"units": 2}), "B T S C"),
]


def _stepwise_input(c: Context) -> Domain:
    pattern = {repr(layer): pattern for layer, pattern in STEPWISE}[repr(c.layer)]
    return AnyRank(pattern, masked=pattern == "B T C")


def _stepwise_mask(c: Context) -> Domain:
    """The mask goes on to a wrapped recurrent layer, which needs its own steps in it too."""
    usual = Mask("B T S" if c.layer.name in KINDS else "B T")
    return Forms(usual, usual, usual, Unsure(Mask("B T *_")))


layers(
    "TimeDistributed",
    layer=OneOf(*(layer for layer, _ in STEPWISE), wrong=["dense"]),
    inputs=When(_stepwise_input),
    mask=When(_stepwise_mask),
)

_STEPS: dict[str, Computation] = {"SimpleRNN": simple_cell, "GRU": gru_cell, "LSTM": lstm_cell}
for name, cell in _STEPS.items():
    layers.note(f"{name}Cell", reference=Formula(cell, one_step))
    layers.note(name, reference=Formula(cell, along_time))
