format: 1
target: keras.layers.Conv2D
init:
  filters: 4
  kernel_size: {tuple: [2, 1]}
  strides: {tuple: [1, 2]}
  padding: SAME
  data_format: channels_first
  groups: 3
call:
  inputs: {tensor: [4, 5, 7, 2], dtype: bfloat16}
