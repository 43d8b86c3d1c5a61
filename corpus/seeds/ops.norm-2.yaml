format: 1
target: keras.ops.norm
call:
  x: {tensor: [5]}
  ord: 0.5
