format: 1
target: keras.ops.rot90
call:
  array: {tensor: [3, 4, 2]}
  k: -1
  axes: {tuple: [-3, 1]}
