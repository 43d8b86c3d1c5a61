format: 1
target: keras.ops.where
call:
  condition: {tensor: [2, 3, 1, 4]}
