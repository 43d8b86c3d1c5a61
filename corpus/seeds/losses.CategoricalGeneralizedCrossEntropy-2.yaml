format: 1
target: keras.losses.CategoricalGeneralizedCrossEntropy
init:
  q: 0.0
call:
  y_true: {tensor: [2, 1], dtype: int32, values: [1, 1]}
  y_pred: {tensor: [2, 2], values: [0.525, 0.475, 0.415, 0.585], keras_mask: {tensor: [2], dtype: bool}}
