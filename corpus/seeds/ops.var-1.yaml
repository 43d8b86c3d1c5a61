format: 1
target: keras.ops.var
call:
  x: {tensor: [2], dtype: float16}
  axis: -2
