format: 1
target: keras.ops.trace
call:
  x: {tensor: [5, 2]}
  offset: 3
