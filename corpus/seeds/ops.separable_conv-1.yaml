format: 1
target: keras.ops.separable_conv
call:
  inputs: {tensor: [7, 2, 3], fill: zeros, static: [null, 2, 3]}
  depthwise_kernel: {tensor: [2, 2, 3]}
  pointwise_kernel: {tensor: [1, 6, 1]}
  strides: {tuple: [3]}
  padding: valid
  data_format: channels_first
