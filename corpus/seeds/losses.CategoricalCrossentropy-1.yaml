format: 1
target: keras.losses.CategoricalCrossentropy
call:
  y_true: {tensor: [4, 2, 1], values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
  y_pred: {tensor: [4, 2, 1], values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
