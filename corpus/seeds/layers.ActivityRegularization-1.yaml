format: 1
target: keras.layers.ActivityRegularization
init:
  l1: 0.84
  dtype: mixed_float16
call:
  inputs: {tensor: [5, 4], dtype: bfloat16, fill: signed}
