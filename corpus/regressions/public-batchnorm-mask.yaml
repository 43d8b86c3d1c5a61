# On Keras 3.16.0, expect: leak
# A mask of the wrong length passes the symbolic call, and then dies inside the backend.
format: 1
target: keras.layers.BatchNormalization
call:
  inputs: {tensor: [2, 3]}
  mask: {tensor: [4], dtype: bool}
  training: true
