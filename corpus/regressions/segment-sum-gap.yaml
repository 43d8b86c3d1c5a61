# On Keras 3.16.0, expect: backend-error on tensorflow
# A gap in the segment ids raises.
format: 1
target: keras.ops.segment_sum
call:
  data: {tensor: [1], values: [1.0]}
  segment_ids: {tensor: [1], dtype: int32, values: [1]}
