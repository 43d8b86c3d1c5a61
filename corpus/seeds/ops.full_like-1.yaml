format: 1
target: keras.ops.full_like
call:
  x: {tensor: [3, 1, 5], dtype: int16}
  fill_value: 0.0
  dtype: uint8
