format: 1
target: keras.ops.isneginf
call:
  x: {tensor: [5]}
