format: 1
target: keras.ops.expm1
call:
  x: {tensor: [4, 2]}
