format: 1
target: keras.layers.Rescaling
init:
  scale: 2
  offset: -1
call:
  inputs: {tensor: [3], dtype: uint8, static: [null]}
