format: 1
target: keras.ops.logaddexp2
call:
  x1: {tensor: [3]}
  x2: {tensor: [3], fill: ties}
