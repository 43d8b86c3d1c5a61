format: 1
target: keras.layers.Activation
init:
  activation: selu
  activity_regularizer: l2
call:
  inputs: {tensor: [2, 1, 7], fill: ones, static: [null, 1, 7], keras_mask: {tensor: [2, 1], dtype: bool,
      fill: zeros, static: [null, 1]}}
chain:
- {object: keras.layers.Masking, init: {dtype: mixed_float16}}
- {object: keras.layers.BatchNormalization, init: {axis: 1, scale: true, renorm: true, renorm_clipping: {
      dict: {rmax: 2.0}}, dtype: bfloat16}}
- {object: keras.layers.GlobalAveragePooling1D}
