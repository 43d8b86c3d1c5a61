format: 1
target: keras.ops.diagflat
call:
  x: {tensor: [3, 1, 1], dtype: int32, fill: infinite}
  k: -2
