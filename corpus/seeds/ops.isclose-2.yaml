format: 1
target: keras.ops.isclose
call:
  x1: {tensor: [5, 2, 1], values: [0.297, .nan, 0.409, 0.547, 0.499, 0.483, 0.717, 0.622, .nan, .nan]}
  x2: {tensor: [5, 2, 1], values: [1.0, 1.0, .nan, .nan, 1.0, .nan, .nan, .nan, 1.0, 1.0]}
  equal_nan: true
