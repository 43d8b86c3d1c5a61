format: 1
target: keras.layers.SpatialDropout2D
init:
  rate: -1.0
  seed: 4
  dtype: bfloat16
call:
  inputs: {tensor: [5, 3, 2, 4], fill: ones, keras_mask: {tensor: [5, 3, 2], dtype: bool, fill: zeros}}
  training: true
