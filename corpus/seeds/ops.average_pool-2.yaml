format: 1
target: keras.ops.average_pool
call:
  inputs: {tensor: [1, 6, 2, 5], fill: ones}
  pool_size: 4
  strides: 1
  padding: same
