format: 1
target: keras.ops.depth_to_space
call:
  x: {tensor: [2, 2, 3, 8], dtype: int32}
  block_size: 1
