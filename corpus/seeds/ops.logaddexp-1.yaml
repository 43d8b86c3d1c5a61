format: 1
target: keras.ops.logaddexp
call:
  x1: {tensor: [2], dtype: bfloat16}
  x2: {tensor: [4, 2], dtype: float16, fill: ones}
