format: 1
target: keras.ops.rot90
call:
  array: {tensor: [3, 4, 2]}
  axes: {tuple: [1, 1]}
