format: 1
target: keras.ops.ptp
call:
  x: {tensor: [4], static: [null]}
  keepdims: true
