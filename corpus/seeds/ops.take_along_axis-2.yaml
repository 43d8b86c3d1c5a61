format: 1
target: keras.ops.take_along_axis
call:
  x: {tensor: [3, 5, 2], dtype: int8, fill: negative}
  indices: {tensor: [3, 4, 2], dtype: int32, values: [3, 4, 0, 2, -5, -1, -3, 3, 2, 1, -1, -1, -5, -4,
      4, 4, 2, -2, 2, 0, 3, -2, 3, 1]}
  axis: 1
