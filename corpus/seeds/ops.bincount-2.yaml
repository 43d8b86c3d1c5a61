format: 1
target: keras.ops.bincount
call:
  x: {tensor: [3], dtype: int32, values: [6, 3, 3]}
  weights: {tensor: [3], fill: signed}
