format: 1
target: keras.ops.inner
call:
  x1: {tensor: [2, 4], fill: large}
  x2: {tensor: [3], fill: ties}
