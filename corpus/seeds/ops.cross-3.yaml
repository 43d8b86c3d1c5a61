format: 1
target: keras.ops.cross
call:
  x1: {tensor: [3, 1, 3], dtype: bfloat16}
  x2: {tensor: [3, 1, 3], dtype: bfloat16}
  axis: -2
