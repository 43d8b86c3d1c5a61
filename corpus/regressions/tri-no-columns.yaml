# On Keras 3.16.0, expect: wrong-value on torch
# `M=0` is taken for the default.
format: 1
target: keras.ops.tri
call:
  N: 1
  M: 0
