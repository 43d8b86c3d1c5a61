format: 1
target: keras.ops.depth_to_space
call:
  x: {tensor: [2, 1, 3, 8], dtype: int32, static: [null, null, null, 8]}
  block_size: 2
