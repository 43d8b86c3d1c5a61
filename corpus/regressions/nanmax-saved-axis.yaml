# On Keras 3.16.0, expect: roundtrip on jax, numpy
# A saved model with a tuple `axis` fails once it is loaded.
format: 1
target: keras.ops.nanmax
call:
  x: {tensor: [1], values: [1.0]}
  axis: {tuple: [0]}
