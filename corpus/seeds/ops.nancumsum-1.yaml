format: 1
target: keras.ops.nancumsum
call:
  x: {tensor: [3, 2, 2, 1, 4], dtype: int64, fill: ones}
  dtype: float16
