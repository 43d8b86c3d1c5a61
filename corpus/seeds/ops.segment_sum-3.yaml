format: 1
target: keras.ops.segment_sum
call:
  data: {tensor: [2, 5], dtype: int32, fill: tiny}
  segment_ids: {tensor: [4], dtype: int32, values: [0, 0, 0, 0]}
  num_segments: 1
