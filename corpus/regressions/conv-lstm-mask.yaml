# On Keras 3.16.0, expect: wrong-value on numpy
# A mask changes the shape of the output.
format: 1
target: keras.layers.ConvLSTM2D
init:
  filters: 1
  kernel_size: 1
call:
  sequences: {tensor: [2, 1, 1, 1, 1], values: [1.0, 1.0]}
  mask: {tensor: [2, 1], dtype: bool, values: [true, true]}
