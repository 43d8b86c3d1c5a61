# On Keras 3.16.0, expect: wrong-value on jax
# And: compiled on tensorflow
# `size` pads with the value, where others pad with zero.
format: 1
target: keras.ops.unique
call:
  x: {tensor: [], values: [1.0]}
  size: 2
