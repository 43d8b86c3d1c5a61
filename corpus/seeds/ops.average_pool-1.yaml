format: 1
target: keras.ops.average_pool
call:
  inputs: {tensor: [3, 6, 4]}
  pool_size: {tuple: [1]}
  padding: same
  data_format: channels_first
