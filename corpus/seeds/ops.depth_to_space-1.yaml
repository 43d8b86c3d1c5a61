format: 1
target: keras.ops.depth_to_space
call:
  x: {tensor: [3, 4, 2, 1], dtype: int64, fill: tiny}
  block_size: 2
  data_format: channels_first
