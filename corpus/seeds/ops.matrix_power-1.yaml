format: 1
target: keras.ops.matrix_power
call:
  x: {tensor: [2, 2], values: [0.561, 2.378, -2.064, 0.498]}
  n: 3
