format: 1
target: keras.layers.TimeDistributed
init:
  layer: {object: keras.layers.Conv1D, init: {filters: 2, kernel_size: 2, padding: same}}
  dtype: bfloat16
call:
  inputs: {tensor: [2, 5, 2, 4], static: [null, 5, 2, 4]}
  training: true
  mask: {tensor: [2], dtype: bool}
