format: 1
target: keras.ops.segment_max
call:
  data: {tensor: [5], fill: some_zeros}
  segment_ids: {tensor: [5], dtype: int32, values: [0, 0, 1, 1, 1]}
  sorted: true
