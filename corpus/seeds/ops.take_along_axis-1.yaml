format: 1
target: keras.ops.take_along_axis
call:
  x: {tensor: [1, 2, 2], fill: infinite, static: [1, null, null]}
  indices: {tensor: [3], dtype: uint8, values: [2, 1, 0], static: [null]}
