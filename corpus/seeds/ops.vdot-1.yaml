format: 1
target: keras.ops.vdot
call:
  x1: {tensor: [3, 2, 4, 4], dtype: float16, fill: tiny}
  x2: {tensor: [4, 4, 2, 3], dtype: float16, fill: ones}
