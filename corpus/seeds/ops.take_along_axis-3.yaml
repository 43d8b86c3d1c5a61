format: 1
target: keras.ops.take_along_axis
call:
  x: {tensor: [3, 5, 2], dtype: int8, fill: negative, static: [3, null, null]}
  indices: {tensor: [3, 4, 2, 2], dtype: int32, fill: negative}
  axis: 1
