format: 1
target: keras.ops.dot_product_attention
call:
  query: {tensor: [3, 2, 1, 1], fill: signed}
  key: {tensor: [3, 4, 1, 1]}
  value: {tensor: [3, 4, 1, 1], fill: signed}
  is_causal: false
  flash_attention: false
