format: 1
target: keras.ops.isclose
call:
  x1: {tensor: [5, 2, 1], dtype: uint8}
  x2: {tensor: [5, 2, 1], dtype: uint8}
  equal_nan: true
