format: 1
target: keras.ops.cholesky_inverse
call:
  x: {tensor: [1, 1]}
