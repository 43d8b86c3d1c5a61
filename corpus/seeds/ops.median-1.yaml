format: 1
target: keras.ops.median
call:
  x: {tensor: [5, 2], dtype: int8, fill: nan}
  axis: -3
