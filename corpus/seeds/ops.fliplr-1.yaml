format: 1
target: keras.ops.fliplr
call:
  x: {tensor: [4, 4, 5, 3]}
