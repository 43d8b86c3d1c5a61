format: 1
target: keras.layers.concatenate
call:
  inputs:
  - {tensor: [5], fill: signed}
  - {tensor: [3], fill: ones}
  - {tensor: [4]}
  axis: -1
