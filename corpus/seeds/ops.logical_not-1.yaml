format: 1
target: keras.ops.logical_not
call:
  x: {tensor: [5, 3], dtype: bool, fill: ones, static: [null, null]}
