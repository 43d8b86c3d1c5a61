format: 1
target: keras.layers.ZeroPadding3D
init:
  padding: 1
call:
  inputs: {tensor: [6, 3, 5, 2, 1]}
