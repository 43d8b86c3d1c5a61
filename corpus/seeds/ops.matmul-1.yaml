format: 1
target: keras.ops.matmul
call:
  x1: {tensor: [3], fill: halves}
  x2: {tensor: [3], fill: halves}
