format: 1
target: keras.layers.BatchNormalization
init:
  axis: 1
  center: false
  scale: false
  gamma_regularizer: l1
  dtype: bfloat16
call:
  inputs: {tensor: [3, 6], fill: signed, static: [null, 6]}
  mask: {tensor: [3], dtype: bool, static: [null]}
