format: 1
target: keras.layers.Normalization
init:
  axis: null
  mean: null
  invert: true
prepare:
  adapt: {tensor: [4], values: [-0.359, -0.08, -0.065, 1.07]}
call:
  inputs: {tensor: [4]}
