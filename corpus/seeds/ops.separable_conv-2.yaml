format: 1
target: keras.ops.separable_conv
call:
  inputs: {tensor: [7, 5, 3, 2], dtype: bfloat16, fill: zeros}
  depthwise_kernel: {tensor: [3, 2, 2, 1], dtype: bfloat16, fill: signed}
  pointwise_kernel: {tensor: [1, 1, 2, 3, 2], dtype: bfloat16, fill: halves}
  padding: valid
  dilation_rate: 2
