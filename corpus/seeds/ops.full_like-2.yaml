format: 1
target: keras.ops.full_like
call:
  x: {tensor: [3, 2, 4], static: [null, 2, 4]}
  fill_value: {tensor: [], fill: zeros}
