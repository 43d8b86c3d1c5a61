format: 1
target: keras.ops.append
call:
  x1: {tensor: [3, 2], fill: signed, static: [null, null]}
  x2: {tensor: [4, 2, 5, 3], fill: some_zeros, static: [null, null, null, null]}
  axis: 2
