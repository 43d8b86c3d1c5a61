format: 1
target: keras.ops.cross
call:
  x1: {tensor: [1, 3, 3, 2], dtype: bool, fill: zeros}
  x2: {tensor: [1, 3, 3, 2]}
