format: 1
target: keras.ops.dot_product_attention
call:
  query: {tensor: [2, 2, 4, 3], dtype: float16}
  key: {tensor: [2, 4, 1, 3, 2], dtype: float16}
  value: {tensor: [2, 4, 1, 3], dtype: float16, fill: ones}
  bias: {tensor: [1, 1], dtype: float16}
  mask: {tensor: [2, 4, 2, 1], dtype: bool}
  scale: 0.1
  is_causal: true
