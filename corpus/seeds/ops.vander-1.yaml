format: 1
target: keras.ops.vander
call:
  x: {tensor: [4], dtype: bfloat16}
  N: 4
