format: 1
target: keras.ops.sigmoid
call:
  x: {tensor: [3], dtype: bfloat16, static: [null]}
