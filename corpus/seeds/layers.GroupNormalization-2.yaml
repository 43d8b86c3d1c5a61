format: 1
target: keras.layers.GroupNormalization
init:
  groups: -2
  center: true
call:
  inputs: {tensor: [4, 2], fill: signed, static: [null, 2]}
