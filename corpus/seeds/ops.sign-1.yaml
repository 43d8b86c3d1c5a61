format: 1
target: keras.ops.sign
call:
  x: {tensor: [1], dtype: int32}
