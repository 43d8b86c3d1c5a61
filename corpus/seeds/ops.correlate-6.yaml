format: 1
target: keras.ops.correlate
call:
  x1: {tensor: [6], static: [null]}
  x2: {tensor: [3, 2], fill: halves}
  mode: valid
