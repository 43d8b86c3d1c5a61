format: 1
target: keras.layers.Normalization
init:
  axis: null
  mean: 2.0
  variance: 1.4
call:
  inputs: {tensor: [1, 3], dtype: int8}
