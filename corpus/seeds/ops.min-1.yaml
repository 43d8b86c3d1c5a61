format: 1
target: keras.ops.min
call:
  x: {tensor: [1, 4, 2], dtype: int32, static: [1, null, null]}
  axis: {tuple: [0, 2, 1]}
  keepdims: false
  initial: 0
