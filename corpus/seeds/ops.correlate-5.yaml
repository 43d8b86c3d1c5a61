format: 1
target: keras.ops.correlate
call:
  x1: {tensor: [1], fill: large}
  x2: {tensor: [2], fill: zeros}
  mode: valid
