format: 1
target: keras.ops.solve
call:
  a: {tensor: [3, 3], values: [-0.848, -0.496, -0.398, 0.54, 1.295, 0.805, -0.009, 0.17, -0.593]}
  b: {tensor: [3, 3], fill: ones}
