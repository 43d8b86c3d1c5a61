format: 1
target: keras.layers.PReLU
init:
  shared_axes: [1]
call:
  inputs: {tensor: [2, 5, 3, 4, 2]}
