format: 1
target: keras.ops.sinh
call:
  x: {tensor: [2], dtype: int64, fill: signed}
