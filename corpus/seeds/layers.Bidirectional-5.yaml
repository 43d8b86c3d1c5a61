format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.LSTM, init: {units: 1, dropout: 0.14, return_sequences: true}}
  merge_mode: mul
call:
  sequences: {tensor: [3, 5, 1], dtype: float16, fill: negative}
  initial_state:
  - {tensor: [3], dtype: float16}
  - {tensor: [3, 1], dtype: float16}
  - {tensor: [3, 1], dtype: float16, fill: signed}
  - {tensor: [3, 1], dtype: float16}
