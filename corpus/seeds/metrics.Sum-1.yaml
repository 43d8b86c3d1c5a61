format: 1
target: keras.metrics.Sum
call:
  values: {tensor: [5, 5, 3, 4], keras_mask: {tensor: [5, 5, 3], dtype: bool}}
  sample_weight: {tensor: []}
