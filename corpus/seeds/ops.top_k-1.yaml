format: 1
target: keras.ops.top_k
call:
  x: {tensor: [2, 6, 1, 3], dtype: int16, fill: ones}
  k: 3
  is_stable: false
