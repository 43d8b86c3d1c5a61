format: 1
target: keras.ops.argpartition
call:
  x: {tensor: [2, 4], dtype: bool}
  kth: 3
  axis: 1
