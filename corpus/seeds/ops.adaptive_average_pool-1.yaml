format: 1
target: keras.ops.adaptive_average_pool
call:
  inputs: {tensor: [6, 2, 1], fill: ties, static: [null, null, 1]}
  output_size: 1
