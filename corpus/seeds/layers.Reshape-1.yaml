format: 1
target: keras.layers.Reshape
init:
  target_shape: {tuple: [1, -1, 1]}
  trainable: true
call:
  inputs: {tensor: [3, 1, 2, 1], static: [null, null, null, null]}
