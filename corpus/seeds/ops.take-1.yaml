format: 1
target: keras.ops.take
call:
  x: {tensor: [4], dtype: bfloat16, static: [null]}
  indices: -2
  axis: -1
