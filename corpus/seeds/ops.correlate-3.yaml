format: 1
target: keras.ops.correlate
call:
  x1: {tensor: [3], fill: signed}
  x2: {tensor: [4]}
  mode: same
