format: 1
target: keras.ops.correlate
call:
  x1: {tensor: [4], fill: ones}
  x2: {tensor: [4], fill: large}
  mode: full
