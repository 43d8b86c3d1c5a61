format: 1
target: keras.ops.conv
call:
  inputs: {tensor: [4, 6, 5, 3], static: [null, null, null, 3]}
  kernel: {tensor: [3, 2, 1, 3]}
  padding: same
