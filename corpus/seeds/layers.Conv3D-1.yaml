format: 1
target: keras.layers.Conv3D
init:
  filters: 10
  kernel_size: {tuple: [2, 3, 3]}
  strides: {tuple: [1, 2, 2]}
  padding: valid
  groups: 2
  activation: {function: keras.activations.relu}
call:
  inputs: {tensor: [2, 2, 3, 5, 5], fill: signed}
