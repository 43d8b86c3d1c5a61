format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.LSTM, init: {units: 1, dropout: 0.14, return_sequences: true}}
  merge_mode: max
call:
  sequences: {tensor: [7, 5, 1], dtype: float16, fill: negative}
  initial_state:
  - {tensor: [7, 1], dtype: float16}
  - {tensor: [7, 1], dtype: float16}
  - {tensor: [7, 1], dtype: float16, fill: signed}
  - {tensor: [7, 1], dtype: float16}
