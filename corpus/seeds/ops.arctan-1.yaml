format: 1
target: keras.ops.arctan
call:
  x: {tensor: [5, 5, 3]}
