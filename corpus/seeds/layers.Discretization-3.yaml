format: 1
target: keras.layers.Discretization
init:
  bin_boundaries: null
  num_bins: 2
  epsilon: 0.024
  output_mode: one_hot
  dtype: float16
prepare:
  adapt: {tensor: [6, 5], fill: signed}
call:
  inputs: {tensor: [1, 2]}
