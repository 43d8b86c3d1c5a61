format: 1
target: keras.ops.segment_min
call:
  data: {tensor: [5, 2, 3, 1], fill: ties, static: [null, null, null, null]}
  segment_ids: {tensor: [5], dtype: int32, values: [2, 1, 0, 1, 2]}
