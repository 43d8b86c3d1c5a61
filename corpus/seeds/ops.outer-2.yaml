format: 1
target: keras.ops.outer
call:
  x1: {tensor: [1, 3]}
  x2: {tensor: [3, 2], fill: large}
