format: 1
target: keras.losses.CategoricalGeneralizedCrossEntropy
init:
  reduction: mean
call:
  y_true: {tensor: [4], dtype: int32, values: [0, 1, 1, 0]}
  y_pred: {tensor: [4, 2], dtype: bfloat16, values: [0.209961, 0.789062, 0.675781, 0.324219, 0.470703,
      0.527344, 0.0219727, 0.976562]}
  sample_weight: {tensor: [4]}
