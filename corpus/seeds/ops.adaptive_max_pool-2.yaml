format: 1
target: keras.ops.adaptive_max_pool
call:
  inputs: {tensor: [4, 3, 2, 3], fill: large}
  output_size: 1
