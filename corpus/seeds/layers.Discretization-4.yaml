format: 1
target: keras.layers.Discretization
init:
  bin_boundaries: [1.0]
  num_bins: null
  epsilon: 0.079
  output_mode: one_hot
  sparse: true
call:
  inputs: {tensor: [5, 1], fill: zeros}
