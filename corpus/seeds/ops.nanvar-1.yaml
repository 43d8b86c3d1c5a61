format: 1
target: keras.ops.nanvar
call:
  x: {tensor: [2], dtype: int8}
  axis: 0
  keepdims: false
