format: 1
target: keras.layers.SeparableConv2D
init:
  filters: 4
  kernel_size: {tuple: [1, 4]}
  strides: {tuple: [3, 2]}
  padding: same
  depth_multiplier: 3
  dtype: bfloat16
call:
  inputs: {tensor: [2, 5, 3, 2, 1], fill: ones}
  training: true
