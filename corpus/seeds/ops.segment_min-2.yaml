format: 1
target: keras.ops.segment_min
call:
  data: {tensor: [3, 3, 4]}
  segment_ids: {tensor: [3, 3, 4], dtype: int32, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1,
      1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]}
  sorted: true
