format: 1
target: keras.ops.unique
call:
  x: {tensor: [2, 4, 1], values: [1.0, 0.0, 2.0, 0.0, 0.0, 0.0, 1.0, 0.0]}
  return_inverse: true
  size: 7
