format: 1
target: keras.ops.hstack
call:
  xs:
  - {tensor: [2, 2, 3, 5, 4], dtype: bool}
  - {tensor: [2, 5, 5, 4], fill: tiny}
