format: 1
target: keras.ops.vander
call:
  x: {tensor: [5, 2], dtype: bfloat16, fill: halves}
  N: 4
