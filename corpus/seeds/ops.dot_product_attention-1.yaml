format: 1
target: keras.ops.dot_product_attention
call:
  query: {tensor: [2, 2, 4, 3], dtype: float16}
  key: {tensor: [2, 3, 4, 3], dtype: float16}
  value: {tensor: [2, 3, 4, 3], dtype: float16}
  mask: {tensor: [2, 4, 2, 3], dtype: bool, fill: zeros}
  scale: 0.1
  is_causal: true
