format: 1
target: keras.ops.einsum
call:
  subscripts: "ij, jk -> ik"
  operands:
  - {tensor: [3, 2]}
  - {tensor: [2, 1], fill: signed}
