format: 1
target: keras.ops.lstsq
call:
  a: {tensor: [2, 3, 2], values: [-0.401, 0.321, 1.293, 0.68, -0.042, -0.24, -0.401, 0.321, 1.293, 0.68,
      -0.042, -0.24]}
  b: {tensor: [2, 4]}
