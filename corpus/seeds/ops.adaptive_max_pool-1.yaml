format: 1
target: keras.ops.adaptive_max_pool
call:
  inputs: {tensor: [1, 7]}
  output_size: 3
