format: 1
target: keras.ops.mod
call:
  x1: {tensor: [4, 2, 1, 4, 5, 3], dtype: int32, fill: some_zeros}
  x2: {tensor: [1, 1, 3], fill: nan}
