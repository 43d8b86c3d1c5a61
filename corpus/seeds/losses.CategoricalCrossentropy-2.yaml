format: 1
target: keras.losses.CategoricalCrossentropy
init:
  from_logits: false
  label_smoothing: -1.0
  axis: 1
  reduction: mean_with_sample_weight
  dtype: bfloat16
call:
  y_true: {tensor: [5, 2, 4], dtype: float16, values: [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0,
      1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0,
      0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]}
  y_pred: {tensor: [5, 2, 4], dtype: float16, values: [0.429, 1.0, 0.556, 0.618, 0.571, 0.0, 0.444, 0.382,
      0.074, 0.284, 0.481, 0.833, 0.926, 0.716, 0.519, 0.167, 0.527, 0.146, 0.878, 0.132, 0.473, 0.854,
      0.122, 0.868, 0.71, 0.896, 0.923, 0.054, 0.29, 0.104, 0.077, 0.946, 0.857, 0.952, 0.617, 0.34, 0.143,
      0.048, 0.383, 0.66]}
  sample_weight: {tensor: [], dtype: int32, fill: nan}
