format: 1
target: keras.ops.adaptive_max_pool
call:
  inputs: {tensor: [6, 7, 2]}
  output_size: 4
  data_format: channels_first
