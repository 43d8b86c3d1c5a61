format: 1
target: keras.ops.prod
call:
  x: {tensor: [1, 3, 2]}
  keepdims: false
