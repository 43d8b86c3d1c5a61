format: 1
target: keras.ops.append
call:
  x1: {tensor: [3, 2], fill: halves}
  x2: {tensor: [4, 2], fill: nan}
  axis: 0
