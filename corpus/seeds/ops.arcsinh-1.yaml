format: 1
target: keras.ops.arcsinh
call:
  x: {tensor: [1]}
