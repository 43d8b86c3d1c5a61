format: 1
target: keras.activations.sparse_plus
call:
  x: {tensor: [5, 4, 2, 3, 1]}
