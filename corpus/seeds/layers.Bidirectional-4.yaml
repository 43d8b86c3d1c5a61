format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.GRU, init: {units: 1, unroll: true}}
  merge_mode: concat
  dtype: float32
call:
  sequences: {tensor: [4, 5, 3], fill: signed}
  initial_state:
  - {tensor: [4, 1], fill: zeros}
  - {tensor: [4, 1]}
  training: false
