format: 1
target: keras.ops.gammainc
call:
  x1: {tensor: [5, 4]}
  x2: {tensor: [5, 4]}
