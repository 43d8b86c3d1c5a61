format: 1
target: keras.ops.nanargmin
call:
  x: {tensor: [2, 5, 4], dtype: bool, fill: signed}
  axis: 0
