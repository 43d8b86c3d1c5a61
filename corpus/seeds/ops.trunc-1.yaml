format: 1
target: keras.ops.trunc
call:
  x: {tensor: [3, 4, 2], dtype: bool, fill: ones}
