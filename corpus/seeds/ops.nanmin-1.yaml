format: 1
target: keras.ops.nanmin
call:
  x: {tensor: [2, 4], dtype: float16}
  axis: 0
  keepdims: true
