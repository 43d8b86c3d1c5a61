format: 1
target: keras.layers.UnitNormalization
init:
  axis: -2
call:
  inputs: {tensor: [2, 4, 5]}
