# On Keras 3.16.0, expect: wrong-value on jax
# With a stride, the result is larger than `output_size`.
format: 1
target: keras.ops.fold
call:
  x: {tensor: [1, 1, 1], values: [1.0]}
  output_size: 1
  kernel_size: 1
  stride: 2
