format: 1
target: keras.ops.inv
call:
  x: {tensor: [2, 2], values: [0.51, 1.093, -1.015, -0.193]}
