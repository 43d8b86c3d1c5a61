format: 1
target: keras.layers.PReLU
call:
  inputs: {tensor: [4, 3, 1, 2], fill: negative}
