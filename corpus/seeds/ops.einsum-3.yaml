format: 1
target: keras.ops.einsum
call:
  subscripts: "abcd,aecd->aceb"
  operands:
  - {tensor: [4, 1, 2, 4]}
  - {tensor: [4, 3, 2, 4]}
