format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.LSTM, init: {units: 2, return_sequences: true, stateful: false}}
  merge_mode: mul
call:
  sequences: {tensor: [3, 5, 1], dtype: float16, fill: negative}
  initial_state:
  - {tensor: [3, 2], dtype: float16}
  - {tensor: [3, 2], dtype: float16}
  - {tensor: [3, 2], dtype: float16, fill: signed}
  - {tensor: [3, 2], dtype: float16}
