format: 1
target: keras.layers.Identity
init:
  dtype: bfloat16
call:
  inputs:
  - {tensor: [2], static: [null]}
  - {tensor: [5, 2, 1, 5], fill: halves, static: [null, null, null, null]}
  - {tensor: [4, 5], static: [null, null]}
