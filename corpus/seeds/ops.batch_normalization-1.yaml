format: 1
target: keras.ops.batch_normalization
call:
  x: {tensor: [3, 5, 1]}
  mean: {tensor: [2, 1], fill: ones}
  variance: {tensor: [1]}
  axis: -1
  epsilon: 0.034
