format: 1
target: keras.ops.segment_sum
call:
  data: {tensor: [5], static: [null]}
  segment_ids: {tensor: [5], dtype: int32, fill: zeros, static: [null]}
