# On Keras 3.16.0, expect: wrong-value on numpy
# A slope above 1 is applied to positive input.
format: 1
target: keras.layers.LeakyReLU
init:
  negative_slope: 2.0
call:
  inputs: {tensor: [1], values: [1.0]}
