format: 1
target: keras.ops.conj
call:
  x: {tensor: [4, 2, 5, 3]}
