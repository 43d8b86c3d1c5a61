format: 1
target: keras.ops.take
call:
  x: {tensor: [2], static: [null]}
  indices: {tensor: [2, 3, 1], dtype: int64, fill: halves}
