format: 1
target: keras.ops.normalize
call:
  x: {tensor: [2, 5]}
  axis: {tuple: [1, -1]}
  order: 1
