format: 1
target: keras.ops.dot_product_attention
call:
  query: {tensor: [4, 2, 3, 4]}
  key: {tensor: [4, 2, 1, 6]}
  value: {tensor: [4, 2, 1, 4]}
  bias: {tensor: [4, 3, 2, 2], fill: halves}
  mask: {tensor: [2], dtype: bool}
