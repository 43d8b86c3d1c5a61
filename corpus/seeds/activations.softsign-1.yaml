format: 1
target: keras.activations.softsign
call:
  x: {tensor: [4], fill: ones, static: [null]}
