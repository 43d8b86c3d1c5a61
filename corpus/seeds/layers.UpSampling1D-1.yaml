format: 1
target: keras.layers.UpSampling1D
init:
  size: 3
call:
  inputs: {tensor: [4, 3, 5], static: [null, null, 5]}
