"""The formulas of recurrent cells, and of the layers that run them along time.

A cell's formula gives a function from an input and the states to the new states.
"""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers
from kerasfuzz.fuzz.targets.ops.activation_formulas import (
    hard_sigmoid,
    linear,
    relu,
    sigmoid,
    silu,
    softplus,
)


def function_of(name: str | None) -> Numbers:
    known = {f.__name__: f for f in (linear, np.tanh, relu, sigmoid, hard_sigmoid, silu, softplus)}
    assert (name or "linear") in known
    return known[name or "linear"]


def simple_cell(weights: Numbers, activation: str | None, use_bias: bool = True) -> Numbers:
    bias, act = weights[2] if use_bias else 0, function_of(activation)
    return lambda x, h, *_: [act(x @ weights[0] + bias + h @ weights[1])]


def lstm_cell(
    weights: Numbers, activation: str | None, recurrent_activation: str, use_bias: bool = True
) -> Numbers:
    act, gate = function_of(activation), function_of(recurrent_activation)

    def step(x: Numbers, h: Numbers, c: Numbers = 0) -> Numbers:
        gates = x @ weights[0] + (weights[2] if use_bias else 0) + h @ weights[1]
        i, f, candidate, o = np.split(gates, 4, -1)
        c = gate(f) * c + gate(i) * act(candidate)
        return [gate(o) * act(c), c]

    return step


def gru_cell(
    weights: Numbers,
    activation: str | None,
    recurrent_activation: str,
    use_bias: bool = True,
    reset_after: bool = True,
) -> Numbers:
    act, gate = function_of(activation), function_of(recurrent_activation)
    biases = (weights[2] if reset_after else (weights[2], 0)) if use_bias else (0, 0)

    def step(x: Numbers, h: Numbers) -> Numbers:
        x_z, x_r, x_h = np.split(x @ weights[0] + biases[0], 3, -1)
        h_z, h_r, h_h = np.split(h @ weights[1] + biases[1], 3, -1)
        z, r = gate(x_z + h_z), gate(x_r + h_r)
        recurrent = r * h_h if reset_after else (r * h) @ np.split(weights[1], 3, -1)[2]
        return [z * h + (1 - z) * act(x_h + recurrent)]

    return step


def one_step(
    step: Numbers,
    states: Numbers,
    units: int,
    inputs: Numbers = None,
    sequence: Numbers = None,
    training: bool | None = False,
    dropout: float = 0,
    recurrent_dropout: float = 0,
) -> Numbers:
    assert not (training and (dropout or recurrent_dropout))
    states = states if isinstance(states, list | tuple) else [states]
    assert states[0].shape[-1] == units
    states = step(sequence if inputs is None else inputs, *states)
    return [states[0], states]


def along_time(
    step: Numbers,
    sequences: Numbers,
    memory: Numbers,
    units: int,
    initial_state: Numbers = None,
    mask: Numbers = None,
    keras_mask: Numbers = None,
    stateful: bool = False,
    go_backwards: bool = False,
    return_sequences: bool = False,
    return_state: bool = False,
    training: bool | None = False,
    dropout: float = 0,
    recurrent_dropout: float = 0,
) -> Numbers:
    """A masked step keeps the states, and so repeats the output before it."""
    assert not (training and (dropout or recurrent_dropout))
    states = memory.get("states") if stateful and initial_state is None else initial_state
    states = np.zeros((len(sequences), units)) if states is None else states
    states = states if isinstance(states, list | tuple) else [states]
    mask = keras_mask if mask is None else mask
    mask = np.ones(sequences.shape[:2]) if mask is None else mask
    times, outputs = range(sequences.shape[1])[:: -1 if go_backwards else 1], []
    # The output before the first step is not documented, unless the state there is zero.
    assert mask[:, times[0]].all() or not states[0].any()
    for t in times:
        states = list(np.where(mask[:, t, None], step(sequences[:, t], *states), states))
        outputs.append(states[0])
    memory["states"] = states
    y = np.stack(outputs, 1) if return_sequences else outputs[-1]
    return [y, *states] if return_state else y
