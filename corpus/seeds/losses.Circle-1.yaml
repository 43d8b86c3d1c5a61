format: 1
target: keras.losses.Circle
init:
  reduction: none
call:
  y_true: {tensor: [3], dtype: int32, fill: tiny}
  y_pred: {tensor: [2, 5], values: [-0.487, -0.528, 0.147, -0.084, -0.674, -0.566, -0.589, -0.32, 0.108,
      -0.468]}
