# On Keras 3.16.0, expect: roundtrip on jax
# A saved model fails once it is loaded.
format: 1
target: keras.ops.rot90
call:
  array: {tensor: [1, 1], values: [1.0]}
