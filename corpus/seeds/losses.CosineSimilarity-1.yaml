format: 1
target: keras.losses.CosineSimilarity
init:
  reduction: sum
call:
  y_true: {tensor: [4, 2], dtype: uint8, fill: nan}
  y_pred: {tensor: [4, 2], dtype: float16, fill: halves}
  sample_weight: {tensor: [4], dtype: float16}
