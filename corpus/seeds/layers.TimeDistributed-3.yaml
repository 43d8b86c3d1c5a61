format: 1
target: keras.layers.TimeDistributed
init:
  layer: {object: keras.layers.MaxPooling2D, init: {padding: same}}
call:
  inputs: {tensor: [5, 3, 4, 1, 2], fill: ties, static: [null, null, 4, 1, 2]}
