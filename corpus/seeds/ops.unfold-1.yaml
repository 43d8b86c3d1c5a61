format: 1
target: keras.ops.unfold
call:
  x: {tensor: [5, 7, 1, 3], fill: large}
  kernel_size: {tuple: [1, 2]}
  dilation: 2
