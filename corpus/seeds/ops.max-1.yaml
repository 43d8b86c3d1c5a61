format: 1
target: keras.ops.max
call:
  x: {tensor: [3, 6], dtype: int16, fill: signed}
  axis: -1
