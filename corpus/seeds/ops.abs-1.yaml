format: 1
target: keras.ops.abs
call:
  x: {tensor: [3, 4, 2], dtype: bool, fill: ones}
