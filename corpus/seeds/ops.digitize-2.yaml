format: 1
target: keras.ops.digitize
call:
  x: {tensor: [2, 5, 4], fill: signed}
  bins: {tensor: [5], dtype: int8, values: [0, 0, 0, 3, 4]}
