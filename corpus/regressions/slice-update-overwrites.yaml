# On Keras 3.16.0, expect: wrong-value on numpy
# And: wrong-gradient on tensorflow
# And: backend-error on jax, numpy
# Overwrites its input.
format: 1
target: keras.ops.slice_update
call:
  inputs: {tensor: [1], values: [1.0]}
  start_indices: [0]
  updates: {tensor: [1], values: [2.0]}
