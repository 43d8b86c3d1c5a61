format: 1
target: keras.losses.SquaredHinge
init:
  reduction: mean_with_sample_weight
  dtype: bfloat16
call:
  y_true: {tensor: [3, 3, 2, 1], dtype: float16, values: [-1.0, 1.0, -1.0, 1.0, -1.0, -1.0, -1.0, -1.0,
      1.0, -1.0, 1.0, 1.0, 1.0, -1.0, 1.0, -1.0, -1.0, -1.0]}
  y_pred: {tensor: [3, 3, 2], dtype: float16, keras_mask: {tensor: [3, 3], dtype: bool}}
  sample_weight: {tensor: [3, 3], dtype: float16}
