format: 1
target: keras.ops.einsum
call:
  subscripts: "i,"
  operands:
  - {tensor: [3]}
  - {tensor: [], fill: ones}
