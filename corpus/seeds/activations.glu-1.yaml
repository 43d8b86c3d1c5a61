format: 1
target: keras.activations.glu
call:
  x: {tensor: [4, 3], static: [null, null]}
  axis: 2
