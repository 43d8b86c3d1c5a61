format: 1
target: keras.ops.where
call:
  condition: {tensor: [5, 2, 2], dtype: bool}
  x1: {tensor: [2, 2], fill: signed}
