format: 1
target: keras.layers.Normalization
init:
  axis: {tuple: [-1]}
  mean: [1.2, -0.74]
  variance: [1.3, 4.0]
  dtype: float32
call:
  inputs: {tensor: [1, 3, 2], fill: ties, static: [null, 3, 2]}
