# On Keras 3.16.0, expect: backend-error on jax
# Refuses to infer `num_segments`, which the docstring says it does.
format: 1
target: keras.ops.segment_sum
call:
  data: {tensor: [1]}
  segment_ids: {tensor: [1], dtype: int32, values: [0]}
