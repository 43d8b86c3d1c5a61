format: 1
target: keras.ops.round
call:
  x: {tensor: [5, 3, 4], dtype: int32}
  decimals: 3
