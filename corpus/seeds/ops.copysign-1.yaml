format: 1
target: keras.ops.copysign
call:
  x1: {tensor: [5, 4, 2, 1], dtype: bfloat16}
  x2: {tensor: [1, 5, 4, 2, 1], dtype: bool}
