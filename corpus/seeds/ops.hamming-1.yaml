format: 1
target: keras.ops.hamming
call:
  x: {tensor: [2], values: [9.0, 9.0]}
