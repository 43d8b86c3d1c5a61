format: 1
target: keras.ops.rms_normalization
call:
  x: {tensor: [2, 4], dtype: float16}
  axis: 0
