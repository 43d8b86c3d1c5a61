format: 1
target: keras.ops.logical_xor
call:
  x1: {tensor: [3, 5]}
  x2: {tensor: [3, 5]}
