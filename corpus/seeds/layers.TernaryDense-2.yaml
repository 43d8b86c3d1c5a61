format: 1
target: keras.layers.TernaryDense
init:
  units: 4
  activation: sigmoid
  kernel_initializer: zeros
call:
  inputs: {tensor: [1, 3], fill: ones}
