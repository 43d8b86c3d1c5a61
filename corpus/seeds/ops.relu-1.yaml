format: 1
target: keras.ops.relu
call:
  x: {tensor: [5, 2, 4, 4], dtype: bfloat16, fill: negative}
