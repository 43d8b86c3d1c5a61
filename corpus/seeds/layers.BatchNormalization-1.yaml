format: 1
target: keras.layers.BatchNormalization
init:
  axis: 1
  momentum: 0.97
  beta_regularizer: l2
  dtype: mixed_bfloat16
call:
  inputs: {tensor: [2, 3, 1]}
  mask: {tensor: [3], dtype: bool}
