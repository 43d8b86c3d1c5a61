format: 1
target: keras.layers.Discretization
init:
  bin_boundaries: [-1.0, 0.0, 0.3, 2.5]
  output_mode: multi_hot
call:
  inputs: {tensor: [5, 3], fill: ones}
