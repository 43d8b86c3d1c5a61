format: 1
target: keras.ops.append
call:
  x1: {tensor: [3, 2], dtype: uint8, fill: zeros, static: [null, 2]}
  x2: {tensor: [3, 1]}
