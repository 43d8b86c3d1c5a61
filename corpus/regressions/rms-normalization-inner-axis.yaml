# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow
# The scale is laid along the last axis, whatever `axis` is.
format: 1
target: keras.layers.RMSNormalization
init:
  axis: 1
call:
  x: {tensor: [1, 2, 2], values: [1.0, 1.0, 1.0, 1.0]}
