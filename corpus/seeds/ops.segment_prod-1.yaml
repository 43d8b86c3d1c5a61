format: 1
target: keras.ops.segment_prod
call:
  data: {tensor: [3, 4, 5, 5, 1]}
  segment_ids: {tensor: [3], dtype: int32, values: [1, 1, 2]}
