format: 1
target: keras.ops.diagflat
call:
  x: {tensor: [3, 2, 1], fill: ones, static: [3, null, null]}
  k: 2
