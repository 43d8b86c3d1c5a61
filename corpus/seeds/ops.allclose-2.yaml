format: 1
target: keras.ops.allclose
call:
  x1: {tensor: [2, 2, 5], dtype: bool}
  x2: {tensor: [2, 2, 5], dtype: bool}
  atol: 0.0
