format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.GRU, init: {units: 2, use_bias: false, return_sequences: false, return_state: false,
      go_backwards: false}}
  merge_mode: ave
  backward_layer: {object: keras.layers.GRU, init: {units: 2, use_bias: false, return_sequences: false,
      return_state: false, go_backwards: true}}
call:
  sequences: {tensor: [1, 3, 3], fill: ones, static: [null, 3, 3], keras_mask: {tensor: [1, 3], dtype: bool,
      fill: ones, static: [null, 3]}}
  mask: {tensor: [1, 3], dtype: bool, fill: ones, static: [null, 3]}
  training: false
chain:
- {object: keras.layers.UnitNormalization, init: {axis: [-1], dtype: mixed_bfloat16, activity_regularizer: l1}}
