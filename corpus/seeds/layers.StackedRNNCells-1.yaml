format: 1
target: keras.layers.StackedRNNCells
init:
  cells:
  - {object: keras.layers.SimpleRNNCell, init: {units: 4}}
  dtype: bfloat16
call:
  inputs: {tensor: [5, 4]}
  states:
  - {tensor: [5, 4]}
