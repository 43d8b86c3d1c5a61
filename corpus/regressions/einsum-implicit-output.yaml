# On Keras 3.16.0, expect: wrong-value on tensorflow
# Without `->`, the output axes are in another order.
format: 1
target: keras.ops.einsum
call:
  subscripts: "L,Lkj,Lik"
  operands:
  - {tensor: [1], values: [1.0]}
  - {tensor: [1, 1, 2], values: [1.0, 1.0]}
  - {tensor: [1, 2, 1], values: [1.0, 2.0]}
