format: 1
target: keras.ops.leaky_relu
call:
  x: {tensor: [2, 4], fill: ones}
  negative_slope: 0.7
