format: 1
target: keras.ops.divide_no_nan
call:
  x1: {tensor: [2, 4, 3]}
  x2: {tensor: [4, 3], dtype: uint8}
