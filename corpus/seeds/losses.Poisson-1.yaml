format: 1
target: keras.losses.Poisson
init:
  reduction: mean_with_sample_weight
call:
  y_true: {tensor: [3, 4, 1]}
  y_pred: {tensor: [3, 4, 1], fill: ties, static: [null, 4, 1]}
  sample_weight: {tensor: [3, 4], fill: ties}
