format: 1
target: keras.ops.kaiser
call:
  x: {tensor: [], dtype: int32, fill: ties}
  beta: 14.0
