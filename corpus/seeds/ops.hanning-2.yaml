format: 1
target: keras.ops.hanning
call:
  x: {tensor: [2], dtype: int32, values: [1, 1]}
