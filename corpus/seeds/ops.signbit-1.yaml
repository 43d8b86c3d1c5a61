format: 1
target: keras.ops.signbit
call:
  x: {tensor: [3, 2]}
