format: 1
target: keras.ops.max_pool
call:
  inputs: {tensor: [3, 6, 3, 4], fill: tiny}
  pool_size: 2
