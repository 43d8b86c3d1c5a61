# On Keras 3.16.0, expect: compiled on tensorflow
# With `antialias`, claims to support jit and fails under it.
format: 1
target: keras.layers.Resizing
init:
  height: 1
  width: 1
  antialias: true
call:
  data: {tensor: [1, 2, 2, 1], fill: ones}
