format: 1
target: keras.ops.solve_triangular
call:
  a: {tensor: [4, 4], values: [3.285, 0.648, 0.408, -0.071, 0.0, 1.351, -1.395, 0.025, 0.0, 0.0, 2.612,
      0.092, 0.0, 0.0, 0.0, 3.569]}
  b: {tensor: [4]}
