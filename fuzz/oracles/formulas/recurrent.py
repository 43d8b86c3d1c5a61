"""The formulas of recurrent cells, and of the layers that run them along time."""

from textwrap import indent

from kerasfuzz.fuzz.oracles.formulas.formula import Formula

_WEIGHTS = """
assert not (training and (dropout or recurrent_dropout))
activation, recurrent_activation = activation or "linear", recurrent_activation or "linear"
if use_bias:
    kernel, recurrent_kernel, bias = layer.get_weights()
else:
    kernel, recurrent_kernel = layer.get_weights()
"""

# Each takes the input `x` and the states, and sets the new states.
_SIMPLE = """
h = activation((x @ kernel + bias if use_bias else x @ kernel) + h @ recurrent_kernel)
"""
_LSTM = """
gates = (x @ kernel + bias if use_bias else x @ kernel) + h @ recurrent_kernel
i, f, candidate, o = np.split(gates, 4, -1)
c = recurrent_activation(f) * c + recurrent_activation(i) * activation(candidate)
h = recurrent_activation(o) * activation(c)
"""
_GRU = """
if use_bias and reset_after:
    x_z, x_r, x_h = np.split(x @ kernel + bias[0], 3, -1)
    h_z, h_r, h_h = np.split(h @ recurrent_kernel + bias[1], 3, -1)
else:
    x_z, x_r, x_h = np.split(x @ kernel + bias if use_bias else x @ kernel, 3, -1)
    h_z, h_r, h_h = np.split(h @ recurrent_kernel, 3, -1)
z, r = recurrent_activation(x_z + h_z), recurrent_activation(x_r + h_r)
recurrent = r * h_h if reset_after else (r * h) @ recurrent_kernel[:, 2 * units:]
h = z * h + (1 - z) * activation(x_h + recurrent)
"""


def _unpacked(states: str, given: str) -> str:
    return f"""
if type({given}) is list:
    [{states}] = {given}
else:
    h = {given}
"""


def _cell(step: str, states: str) -> Formula:
    return Formula(f"""{_WEIGHTS}{_unpacked(states, "states")}
assert h.shape[-1] == units
x = sequence if inputs is None else inputs
{step}
expected = [h, [{states}]]
""")


def _layer(step: str, states: str) -> Formula:
    """A masked step keeps the states, and so repeats the output before it."""
    return Formula(f"""{_WEIGHTS}
if initial_state is not None:
{indent(_unpacked(states, "initial_state"), "    ")}
elif h is None or not stateful:
    {states.replace(",", " =")} = np.zeros((len(sequences), units))
mask = keras_mask if mask is None else mask
if go_backwards:
    sequences = sequences[:, ::-1]
    if mask is not None:
        mask = mask[:, ::-1]
# The output before the first step is not documented, unless the state there is zero.
assert mask is None or mask[:, 0].all() or not h.any()
outputs = []
for t in range(sequences.shape[1]):
    x = sequences[:, t]
    if mask is not None:
        before = [{states}]
{indent(step, "    ")}
    if mask is not None:
        [{states}] = np.where(mask[:, t, None], [{states}], before)
    outputs.append(h)
expected = np.stack(outputs, 1) if return_sequences else outputs[-1]
if return_state:
    expected = [expected, {states}]
""")


_CELLS = {"SimpleRNN": (_SIMPLE, "h"), "GRU": (_GRU, "h"), "LSTM": (_LSTM, "h, c")}

FORMULAS = {
    **{f"keras.layers.{name}Cell": _cell(*cell) for name, cell in _CELLS.items()},
    **{f"keras.layers.{name}": _layer(*cell) for name, cell in _CELLS.items()},
}
