format: 1
target: keras.ops.array
call:
  x: {tensor: [2, 4], dtype: int32, fill: some_zeros}
  dtype: float32
