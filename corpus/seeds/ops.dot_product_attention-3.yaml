format: 1
target: keras.ops.dot_product_attention
call:
  query: {tensor: [2, 3, 2, 2]}
  key: {tensor: [2, 1, 2, 2], fill: signed}
  value: {tensor: [2, 1, 2, 2]}
  bias: {tensor: [1, 2, 3, 1]}
  scale: 1.3
  is_causal: true
