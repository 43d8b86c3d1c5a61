format: 1
target: keras.ops.ldexp
call:
  x1: {tensor: [1, 5, 2, 4], fill: zeros, static: [1, null, null, null]}
  x2: {tensor: [1, 5, 2, 4], dtype: int32, fill: ties, static: [null, null, null, null]}
