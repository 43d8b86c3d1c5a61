format: 1
target: keras.layers.Permute
init:
  dims: {tuple: [0, 1]}
call:
  inputs: {tensor: [5, 4, 5], static: [null, 4, 5]}
