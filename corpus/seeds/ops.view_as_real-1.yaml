format: 1
target: keras.ops.view_as_real
call:
  x: {tensor: [2, 5, 2, 3], dtype: complex64}
