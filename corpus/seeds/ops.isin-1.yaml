format: 1
target: keras.ops.isin
call:
  x1: {tensor: [2, 5, 4]}
  x2: {tensor: []}
