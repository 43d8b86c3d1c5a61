format: 1
target: keras.ops.allclose
call:
  x1: {tensor: [4, 2, 2, 1], values: [.nan, .nan, 0.409, .nan, 0.499, 0.483, .nan, .nan, 0.416, .nan,
      0.543, .nan, .nan, 0.569, 0.29, .nan]}
  x2: {tensor: [4, 2, 2, 1], values: [0.4, 0.772, 0.26, 0.676, .nan, .nan, 0.108, .nan, .nan, 0.597, 0.861,
      .nan, 0.856, 0.226, 0.531, .nan]}
  atol: 0.0
  equal_nan: true
