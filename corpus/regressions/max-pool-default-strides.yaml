# On Keras 3.16.0, expect: backend-error on jax, numpy
# The default `strides` raises.
format: 1
target: keras.ops.max_pool
call:
  inputs: {tensor: [1, 1, 1], values: [1.0]}
  pool_size: 1
