format: 1
target: keras.layers.TimeDistributed
init:
  layer: {object: keras.layers.Conv1D, init: {filters: 2, kernel_size: 2, padding: same}}
call:
  inputs: {tensor: [3, 4, 4, 4]}
  training: false
  mask: {tensor: [3, 4], dtype: bool, fill: ones}
