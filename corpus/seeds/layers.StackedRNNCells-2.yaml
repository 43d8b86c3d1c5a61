format: 1
target: keras.layers.StackedRNNCells
settings:
  dtype_policy: mixed_float16
init:
  cells:
  - {object: keras.layers.SimpleRNNCell, init: {units: 3, use_bias: true}}
  - {object: keras.layers.LSTMCell, init: {units: 3}}
  - {object: keras.layers.LSTMCell, init: {units: 2, dropout: 0.3}}
call:
  inputs: {tensor: [5, 1], fill: large}
  states:
  - {tensor: [5, 3]}
  - - {tensor: [5, 3]}
    - {tensor: [2, 5, 3], fill: large}
  - - {tensor: [5, 2], fill: signed}
    - {tensor: [5, 2]}
