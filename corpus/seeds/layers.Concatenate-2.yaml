format: 1
target: keras.layers.Concatenate
settings:
  dtype_policy: mixed_float16
init:
  axis: 3
call:
  inputs:
  - {tensor: [2, 3, 4], fill: ties}
  - {tensor: [2, 3, 4], fill: ones}
  - {tensor: [5, 3, 4], fill: tiny}
