format: 1
target: keras.layers.Conv2D
init:
  filters: 1
  kernel_size: {tuple: [3, 1]}
  strides: 2
  padding: Valid
  dilation_rate: {tuple: [1, 3]}
  bias_constraint: non_neg
call:
  inputs: {tensor: [5, 4, 6, 2], fill: large}
