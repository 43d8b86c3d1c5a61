format: 1
target: keras.ops.power
call:
  x1: 2
  x2: {tensor: [], dtype: uint8, fill: nan}
