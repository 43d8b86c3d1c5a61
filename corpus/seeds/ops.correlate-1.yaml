format: 1
target: keras.ops.correlate
call:
  x1: {tensor: [5], fill: negative}
  x2: {tensor: [2], fill: large}
  mode: circular
