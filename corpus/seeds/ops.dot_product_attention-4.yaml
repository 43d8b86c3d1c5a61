format: 1
target: keras.ops.dot_product_attention
call:
  query: {tensor: [3, 2, 4, 3]}
  key: {tensor: [3, 4, 2, 3], fill: signed}
  value: {tensor: [3, 4, 2, 3]}
  bias: {tensor: [3, 4, 2, 4], fill: tiny}
