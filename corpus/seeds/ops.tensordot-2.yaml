format: 1
target: keras.ops.tensordot
call:
  x1: {tensor: [3, 1, 7], dtype: float16, fill: zeros}
  x2: {tensor: [3, 3, 4, 1, 2], dtype: float16, fill: signed}
  axes: [[2, 0], [2, 1]]
