format: 1
target: keras.ops.logsumexp
call:
  x: {tensor: [2, 4, 5, 2], dtype: float16, fill: tiny}
