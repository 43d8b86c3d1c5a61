format: 1
target: keras.layers.SpatialDropout1D
init:
  rate: 1.0
call:
  inputs: {tensor: [4, 1, 3], dtype: bfloat16, static: [null, 1, 3]}
  training: true
