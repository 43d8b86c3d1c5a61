format: 1
target: keras.ops.isnan
call:
  x: {tensor: [3, 5, 1], dtype: bool, fill: ones}
