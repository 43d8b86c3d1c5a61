format: 1
target: keras.losses.BinaryCrossentropy
init:
  axis: 1
  reduction: null
call:
  y_true: {tensor: [2, 5], fill: ones}
  y_pred: {tensor: [2, 5], fill: ones}
  sample_weight: {tensor: [], fill: ones}
