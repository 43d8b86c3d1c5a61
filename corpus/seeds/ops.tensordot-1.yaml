format: 1
target: keras.ops.tensordot
call:
  x1: {tensor: [3, 4], dtype: float16, fill: signed}
  x2: {tensor: [3, 4], dtype: float16, fill: signed}
