format: 1
target: keras.layers.TernaryDense
init:
  units: 4
  activation: rellu
  use_bias: true
  kernel_initializer: zeros
  bias_regularizer: {object: keras.regularizers.L1L2, init: {l1: 0.1}}
call:
  inputs: {tensor: [1, 7], fill: ties}
