format: 1
target: keras.ops.cross
call:
  x1: {tensor: [3, 4], dtype: float16, fill: signed, static: [null, null]}
  x2: {tensor: [3, 4], dtype: float16, static: [null, null]}
  axis: 0
