format: 1
target: keras.ops.conv
call:
  inputs: {tensor: [5, 6, 3], dtype: float16, fill: tiny}
  kernel: {tensor: [1, 3, 2], dtype: float16}
  strides: {tuple: [1]}
  padding: full
  dilation_rate: {tuple: [1]}
