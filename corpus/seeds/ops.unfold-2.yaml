format: 1
target: keras.ops.unfold
call:
  x: {tensor: [2, 2, 1, 4, 4]}
  kernel_size: 1
  dilation: 1
