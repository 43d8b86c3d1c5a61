format: 1
target: keras.losses.CategoricalHinge
init:
  reduction: sum
call:
  y_true: {tensor: [2, 3, 5], dtype: bfloat16, values: [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0,
      1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]}
  y_pred: {tensor: [2, 3, 5]}
