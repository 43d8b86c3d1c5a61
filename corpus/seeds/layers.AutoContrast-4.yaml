format: 1
target: keras.layers.AutoContrast
init:
  value_range: [0.0, 1.0]
  dtype: float16
call:
  data: {tensor: [4, 5, 6, 3], fill: zeros, static: [null, 5, 6, 3]}
  training: false
chain:
- {object: keras.layers.LayerNormalization, init: {axis: {tuple: [-2, 3]}, center: true, scale: false,
    beta_regularizer: l2}}
- {object: keras.layers.TimeDistributed, init: {layer: {object: keras.layers.Activation, init: {activation: tanh}}}}
