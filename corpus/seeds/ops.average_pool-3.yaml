format: 1
target: keras.ops.average_pool
call:
  inputs: {tensor: [6, 5, 4, 1], fill: zeros}
  pool_size: {tuple: [2, 4]}
  strides: -1
