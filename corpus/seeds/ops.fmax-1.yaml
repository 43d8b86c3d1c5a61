format: 1
target: keras.ops.fmax
call:
  x1: {tensor: [5], dtype: uint8}
  x2: {tensor: [5], fill: infinite}
