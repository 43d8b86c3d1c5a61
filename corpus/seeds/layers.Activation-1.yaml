format: 1
target: keras.layers.Activation
init:
  activation: selu
  activity_regularizer: l2
call:
  inputs: {tensor: [2, 7, 7], fill: ones, static: [null, 7, 7]}
chain:
- {object: keras.layers.UnitNormalization}
- {object: keras.layers.Bidirectional, init: {layer: {object: keras.layers.GRU, init: {units: 2, use_bias: true,
        return_sequences: false, return_state: false, stateful: false}}, merge_mode: null, dtype: mixed_bfloat16}}
