format: 1
target: keras.layers.Discretization
init:
  bin_boundaries: [1.0]
  epsilon: 0.1
call:
  inputs: {tensor: [4, 2, 3, 2], fill: tiny}
