format: 1
target: keras.ops.einsum
call:
  subscripts: "i,->->"
  operands:
  - {tensor: [4], fill: negative}
  - {tensor: []}
