format: 1
target: keras.losses.SparseCategoricalCrossentropy
init:
  from_logits: true
  reduction: mean_with_sample_weight
  label_smoothing: 0.84
  dtype: bfloat16
call:
  y_true: {tensor: [1, 2], dtype: int32, values: [2, 2]}
  y_pred: {tensor: [1, 5]}
