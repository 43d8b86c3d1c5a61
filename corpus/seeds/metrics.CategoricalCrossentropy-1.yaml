format: 1
target: keras.metrics.CategoricalCrossentropy
init:
  from_logits: false
  axis: -1
call:
  y_true: {tensor: [2, 3, 5], dtype: int32, values: [0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0,
      1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0]}
  y_pred: {tensor: [2, 3, 5], values: [0.296, 0.008, 0.28, 0.232, 0.184, 0.179, 0.263, 0.284, 0.105, 0.168,
      0.104, 0.134, 0.201, 0.299, 0.261, 0.154, 0.317, 0.122, 0.081, 0.325, 0.322, 0.034, 0.364, 0.042,
      0.237, 0.238, 0.225, 0.311, 0.046, 0.179], keras_mask: {tensor: [2, 3], dtype: bool}}
