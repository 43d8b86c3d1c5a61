format: 1
target: keras.ops.view
call:
  x: {tensor: [3, 5, 2], dtype: float16}
  dtype: uint8
