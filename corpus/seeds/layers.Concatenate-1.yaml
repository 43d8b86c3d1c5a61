format: 1
target: keras.layers.Concatenate
init:
  axis: 2
  dtype: bfloat16
call:
  inputs:
  - {tensor: [6, 5, 2], dtype: bfloat16, fill: signed, static: [null, null, null]}
  - {tensor: [6, 5, 1], dtype: bfloat16, fill: signed, static: [null, null, null]}
  - {tensor: [6, 6, 2], dtype: bfloat16}
