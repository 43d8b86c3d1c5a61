format: 1
target: keras.ops.maximum
call:
  x1: {tensor: [4, 4], dtype: bfloat16, fill: negative}
  x2: {tensor: [3, 4, 1], dtype: int16, fill: infinite}
