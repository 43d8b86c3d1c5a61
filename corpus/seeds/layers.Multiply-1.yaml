format: 1
target: keras.layers.Multiply
call:
  inputs:
  - {tensor: [4, 4, 2, 3, 1], static: [null, 4, 2, 3, 1], keras_mask: {tensor: [4, 4, 2, 3], dtype: bool,
      fill: zeros, static: [null, 4, 2, 3]}}
chain:
- {object: keras.layers.LayerNormalization, init: {axis: -4, center: false, scale: true}}
- {object: keras.layers.BatchNormalization, init: {renorm: true, activity_regularizer: l2}}
