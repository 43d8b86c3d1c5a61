# On Keras 3.16.0, expect: compiled on tensorflow
# `num_regressors` fails in a graph.
format: 1
target: keras.metrics.R2Score
init:
  num_regressors: 1
call:
  y_true: {tensor: [1], values: [1.0]}
  y_pred: {tensor: [1, 1], values: [1.0]}
