format: 1
target: keras.layers.UnitNormalization
init:
  axis: 3
call:
  inputs: {tensor: [2, 4, 1]}
