format: 1
target: keras.ops.view
call:
  x: {tensor: [], fill: negative}
  dtype: int16
