format: 1
target: keras.ops.einsum
call:
  subscripts: "j...,...,...ji->..."
  operands:
  - {tensor: [4, 1, 2, 3]}
  - {tensor: [1, 2, 3]}
  - {tensor: [1, 2, 3, 4, 4], dtype: bool}
