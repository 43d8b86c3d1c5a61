format: 1
target: keras.layers.Normalization
init:
  axis: -1
  mean: [1.2, -0.74]
  variance: [0.34, 1.4, 0.34]
  dtype: float32
call:
  inputs: {tensor: [1, 3, 2]}
