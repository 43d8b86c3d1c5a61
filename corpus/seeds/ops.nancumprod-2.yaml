format: 1
target: keras.ops.nancumprod
call:
  x: {tensor: [3, 2, 3]}
