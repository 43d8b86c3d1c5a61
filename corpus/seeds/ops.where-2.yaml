format: 1
target: keras.ops.where
call:
  condition: {tensor: [2, 4, 2], dtype: bool, fill: zeros}
  x1: {tensor: [1, 2, 4, 2]}
  x2: {tensor: [2, 4, 2], fill: signed}
