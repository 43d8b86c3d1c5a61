# On Keras 3.16.0, expect: backend-error on jax
# A list of one `LSTMCell` raises.
format: 1
target: keras.layers.RNN
init:
  cell:
  - {object: keras.layers.LSTMCell, init: {units: 1}}
call:
  sequences: {tensor: [1, 1, 1], values: [1.0]}
