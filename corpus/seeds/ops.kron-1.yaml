format: 1
target: keras.ops.kron
call:
  x1: {tensor: [2, 3, 1, 3], dtype: bfloat16}
  x2: {tensor: [3, 1], dtype: bfloat16, fill: nan}
