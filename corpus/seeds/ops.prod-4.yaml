format: 1
target: keras.ops.prod
call:
  x: {tensor: [2, 3], dtype: int8}
  axis: 0
  keepdims: false
