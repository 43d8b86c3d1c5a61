format: 1
target: keras.ops.lstsq
call:
  a: {tensor: [1, 2], values: [1.577, 1.71]}
  b: {tensor: [1, 2], fill: ones}
