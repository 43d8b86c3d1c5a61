format: 1
target: keras.ops.rsqrt
call:
  x: {tensor: [3, 4], static: [null, null]}
