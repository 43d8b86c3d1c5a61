format: 1
target: keras.ops.std
call:
  x: {tensor: [4, 1]}
  axis: null
