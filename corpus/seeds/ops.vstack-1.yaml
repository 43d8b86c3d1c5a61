format: 1
target: keras.ops.vstack
call:
  xs:
  - {tensor: [3, 2]}
  - {tensor: [4, 2], dtype: bool}
  - {tensor: [1, 2]}
