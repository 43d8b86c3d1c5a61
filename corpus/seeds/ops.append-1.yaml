format: 1
target: keras.ops.append
call:
  x1: {tensor: [4], dtype: int16, fill: infinite}
  x2: {tensor: [2, 3, 5], fill: halves}
