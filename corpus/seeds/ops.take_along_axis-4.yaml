format: 1
target: keras.ops.take_along_axis
call:
  x: {tensor: [2, 5], fill: tiny}
  indices: {tensor: [5], dtype: int32, values: [10, -1, -8, 4, -9]}
